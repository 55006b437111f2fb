package dev.loopless.lower.roll;

import static java.util.Objects.requireNonNull;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.scalar.DType;
import dev.loopless.uir.rolled.Action;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Datum;
import dev.loopless.uir.rolled.Spot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Makes a straight-line function of the matrices between two loops, and calls it. */
final class StraightWork {
  private final Kernel kernel;
  private final Needs needs;
  private final Spots spots;
  private final Pieces pieces;
  private final boolean forSpeed;

  StraightWork(Kernel kernel, Needs needs, Spots spots, Pieces pieces) {
    this.kernel = kernel;
    this.needs = needs;
    this.spots = spots;
    this.pieces = pieces;
    forSpeed = pieces.blocks() != null;
  }

  /** A piece takes the stretch of each array that it reads, and fills new arrays. */
  Action call(Agenda.Task task) {
    Set<Expr> own = new HashSet<>(task.matrices);
    Map<Area, IntSummaryStatistics> ranges = new LinkedHashMap<>();
    for (Expr matrix : task.matrices) {
      for (int operand = 0; operand < matrix.operands().size(); operand++) {
        for (int entry : needs.reads(matrix, operand).stream().toArray()) {
          Entry source = Needs.source(matrix.operand(operand), entry);
          if (!own.contains(source.matrix()) && Needs.known(source) == null) {
            Spot spot = spot(matrix, operand, entry);
            ranges
                .computeIfAbsent(spot.area(), unused -> new IntSummaryStatistics())
                .accept(spot.offset());
          }
        }
      }
    }
    Excerpt excerpt = new Excerpt(kernel);
    List<Datum> arguments = new ArrayList<>();
    Map<Area, Expr> inputs = new HashMap<>();
    ranges.forEach(
        (area, range) -> {
          inputs.put(
              area, excerpt.input(area.name(), area.dtype(), range.getMax() + 1 - range.getMin()));
          arguments.add(area.at(range.getMin()));
        });
    excerpt.copy(
        task.matrices,
        needs,
        (position, operand, entry) -> {
          Entry source = Needs.source(task.matrices.get(position).operand(operand), entry);
          Datum.Literal known = Needs.known(source);
          if (known != null) {
            return new Entry(excerpt.constant(known), 0);
          }
          Spot spot = spot(task.matrices.get(position), operand, entry);
          int start = requireNonNull(ranges.get(spot.area())).getMin();
          return new Entry(requireNonNull(inputs.get(spot.area())), spot.offset() - start);
        });
    for (List<Entry> entries : arrays(task.exports)) {
      excerpt.output(entries);
      arguments.add(spots.keepSideBySide(entries));
    }
    return new Action.Call(pieces.straight(excerpt.kernel()), arguments);
  }

  /** An array for each dtype. Blocks get each large matrix in one of its own, by columns. */
  private Collection<List<Entry>> arrays(Set<Entry> exports) {
    List<Entry> entries = new ArrayList<>(exports);
    if (forSpeed) {
      entries.sort(
          Comparator.<Entry>comparingInt(entry -> entry.matrix().id())
              .thenComparingInt(Entry::index));
    }
    Map<DType, List<Entry>> small = new EnumMap<>(DType.class);
    Map<Expr, List<Entry>> large = new LinkedHashMap<>();
    for (Entry entry : entries) {
      Expr matrix = entry.matrix();
      if (forSpeed && needs.of(matrix).cardinality() >= Repeats.LARGE) {
        large.computeIfAbsent(matrix, unused -> new ArrayList<>()).add(entry);
      } else {
        small.computeIfAbsent(matrix.dtype(), unused -> new ArrayList<>()).add(entry);
      }
    }
    return Stream.concat(small.values().stream(), large.values().stream()).toList();
  }

  /**
   * Straight-line code shares more if it reads one triangle of a symmetric matrix. But the vectors
   * of a product need whole columns.
   */
  private Spot spot(Expr user, int operand, int entry) {
    if (forSpeed && user.isProductOfTwo()) {
      return spots.of(user.operand(operand), entry);
    }
    Entry source = Needs.source(user.operand(operand), entry);
    Expr matrix = source.matrix();
    return spots.of(
        matrix,
        Needs.isDeclaredSymmetric(matrix)
            ? Math.max(source.index(), matrix.shape().mirror(source.index()))
            : source.index());
  }
}
