package dev.loopless.front.math;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the NaNs and infinities of a known result back to the operations that made them from
 * finite numbers. It goes entry by entry and through the chosen side of a choice, so one that never
 * reaches the result is not blamed. In a derivative it follows the slopes likewise.
 */
public final class NonFiniteOrigins {
  /**
   * Where one arose.
   *
   * @param derivative the Jacobian that needs it, if it is a slope of the operation and not its
   *     value
   */
  public record Origin(Entry entry, double number, @Nullable Expr derivative) {}

  /** The slopes, by each direction in turn, of all that a Jacobian's function is computed from. */
  private record Slopes(Expr jacobian, List<Entry> directions) {}

  /** An entry, or with {@code slopes} a slope of it. */
  private record Place(Entry entry, @Nullable Slopes slopes) {}

  private final Algebra algebra;
  private final Map<Expr, Values> values = new HashMap<>();
  private final Map<Slopes, Map<Expr, Values>> tables = new HashMap<>();

  private NonFiniteOrigins(Algebra algebra) {
    this.algebra = algebra;
  }

  /** One origin for each operation to blame, earliest first. The results depend on no input. */
  public static List<Origin> of(Algebra algebra, List<Expr> results) {
    return new NonFiniteOrigins(algebra).search(results);
  }

  private List<Origin> search(List<Expr> results) {
    List<Place> places = new ArrayList<>();
    for (Expr result : results) {
      entries(result).map(entry -> new Place(entry, null)).filter(this::isBad).forEach(places::add);
    }
    Set<Place> seen = new HashSet<>(places);
    Set<Place> followed = new HashSet<>();
    Map<Integer, Origin> origins = new TreeMap<>();
    for (int next = 0; next < places.size(); next++) {
      Place place = places.get(next);
      Expr expr = place.entry.matrix();
      // One entry speaks for all where they share their sources, or each would cost a derivative.
      if (!isEntrywise(expr) && !followed.add(new Place(new Entry(expr, 0), place.slopes))) {
        continue;
      }
      List<Place> causes = causes(place).filter(this::isBad).toList();
      causes.stream().filter(seen::add).forEach(places::add);
      if (causes.isEmpty()) {
        Expr derivative = place.slopes == null ? null : place.slopes.jacobian;
        origins.putIfAbsent(expr.id(), new Origin(place.entry, number(place), derivative));
      }
    }
    return List.copyOf(origins.values());
  }

  private static boolean isEntrywise(Expr expr) {
    return expr.isRearrangement()
        || expr.isProductOfTwo()
        || expr.op() instanceof Op.Elementwise
        || expr.op() instanceof Op.Variable;
  }

  /** A slope comes from the operands' slopes of the same and of lower orders, and their values. */
  private Stream<Place> causes(Place place) {
    Expr expr = place.entry.matrix();
    List<Entry> directions =
        new ArrayList<>(place.slopes == null ? List.of() : place.slopes.directions);
    Expr jacobian = place.slopes == null ? null : place.slopes.jacobian;
    List<Entry> sources;
    if (expr.op() instanceof Op.Jacobian op) {
      int column = expr.shape().col(place.entry.index());
      directions.add(
          new Entry(expr.operand(op.directions().operand(column)), op.directions().entry(column)));
      jacobian = expr;
      sources = List.of(new Entry(expr.operand(0), expr.shape().row(place.entry.index())));
    } else {
      sources = sources(expr, place.entry.index()).toList();
    }
    List<Place> causes = new ArrayList<>();
    for (int subset = 0; subset < 1 << directions.size(); subset++) {
      List<Entry> some =
          BitSet.valueOf(new long[] {subset}).stream().mapToObj(directions::get).toList();
      Slopes slopes = jacobian == null || some.isEmpty() ? null : new Slopes(jacobian, some);
      sources.forEach(source -> causes.add(new Place(source, slopes)));
    }
    return causes.stream();
  }

  /** The entries that one is computed from. Any other operation reads all of its operands. */
  private Stream<Entry> sources(Expr expr, int at) {
    Shape shape = expr.shape();
    if (expr.isRearrangement()) {
      return Stream.of(new Entry(expr, at).source());
    } else if (expr.op() instanceof Op.Variable) {
      return Stream.of(new Entry(expr.operand(0), at));
    } else if (expr.is(ScalarOp.WHERE)) {
      boolean holds = number(new Place(Entry.broadcast(expr.operand(0), shape, at), null)) != 0;
      return Stream.of(Entry.broadcast(expr.operand(holds ? 1 : 2), shape, at));
    } else if (expr.op() instanceof Op.Elementwise) {
      return expr.operands().stream().map(operand -> Entry.broadcast(operand, shape, at));
    } else if (expr.isProductOfTwo()) {
      Expr left = expr.operand(0);
      Expr right = expr.operand(1);
      return IntStream.range(0, left.shape().cols())
          .mapToObj(
              k ->
                  List.of(
                      new Entry(left, left.shape().entry(shape.row(at), k)),
                      new Entry(right, right.shape().entry(k, shape.col(at)))))
          .filter(term -> term.stream().allMatch(Entry::isPresent))
          .flatMap(List::stream);
    }
    return expr.operands().stream().flatMap(NonFiniteOrigins::entries);
  }

  private static Stream<Entry> entries(Expr matrix) {
    return IntStream.range(0, matrix.shape().size()).mapToObj(at -> new Entry(matrix, at));
  }

  private boolean isBad(Place place) {
    algebra.steps().take(1);
    return place.entry.isPresent()
        && place.entry.matrix().dtype().isFloat()
        && !Double.isFinite(number(place));
  }

  private double number(Place place) {
    Expr matrix = place.entry.matrix();
    Values numbers =
        place.slopes == null
            ? values.computeIfAbsent(matrix, unseen -> known(Matrix.of(unseen)))
            : tables.computeIfAbsent(place.slopes, this::table).get(matrix);
    return numbers == null ? 0 : numbers.number(place.entry.index());
  }

  /** All the matrices are stacked, so that one derivative gives the slopes of each. */
  private Map<Expr, Values> table(Slopes slopes) {
    List<Expr> floats =
        Expr.reachable(List.of(slopes.jacobian.operand(0))).stream()
            .filter(expr -> expr.dtype().isFloat())
            .toList();
    List<Entry> all = floats.stream().flatMap(NonFiniteOrigins::entries).toList();
    Matrix stacked = column(all);
    for (Entry direction : slopes.directions) {
      stacked =
          Jacobians.of(algebra, stacked, column(List.of(direction)), slopes.jacobian.origin());
    }
    Values numbers = known(stacked);
    Map<Expr, Values> table = new HashMap<>();
    int offset = 0;
    for (Expr expr : floats) {
      int first = offset;
      table.put(expr, new Values(expr.shape(), numbers.dtype(), at -> numbers.get(first + at)));
      offset += expr.shape().size();
    }
    return table;
  }

  private Matrix column(List<Entry> entries) {
    return algebra.table(
        algebra.shape(entries.size(), 1),
        entries.get(0).matrix().dtype(),
        at -> new Cell.Entry(entries.get(at).matrix(), entries.get(at).index()));
  }

  private Values known(Matrix matrix) {
    return Objects.requireNonNull(algebra.known(matrix));
  }
}
