package dev.loopless.lower.roll;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.Absence;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.rolled.Action;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Datum;
import dev.loopless.uir.rolled.Datum.Cell;
import dev.loopless.uir.rolled.Offset;
import dev.loopless.uir.rolled.Spot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the loops that fill a matrix entry by entry: copies, products and elementwise work. A
 * matrix that is <em>fused</em> has no array: each entry is computed where it is read.
 */
final class Sweeps {
  /** One entry to compute, and where it goes. A symmetric matrix has it in two spots. */
  record Job(int row, int col, EntryPlan plan, List<Spot> targets) {}

  /** What the jobs of one loop have in common. */
  private record Likeness(List<EntryPlan.Part> parts, List<Area> targets) {}

  private static final Op TIMES = new Op.Elementwise(ScalarOp.MUL, Op.Rounding.FREE);

  private final Needs needs;
  private final Spots spots;
  private final Set<Expr> fused;
  private final Pieces pieces;
  private final List<Action> out;
  private final Map<Expr, BiConsumer<Integer, EntryPlan>> products = new HashMap<>();
  private final @Nullable BlockSweeps blocks;
  private final List<Cell> sums = new ArrayList<>();

  Sweeps(
      Needs needs,
      Spots spots,
      Set<Expr> fused,
      Pieces pieces,
      @Nullable BlockSweeps blocks,
      List<Action> out) {
    this.blocks = blocks;
    this.needs = needs;
    this.spots = spots;
    this.fused = fused;
    this.pieces = pieces;
    this.out = out;
  }

  /** The plan for a needed entry of a product or of elementwise work. */
  EntryPlan computing(Expr matrix, int entry) {
    EntryPlan plan = new EntryPlan();
    compute(matrix, entry, plan);
    return plan;
  }

  /** The plan for any entry of a matrix that is there already, or fused. */
  EntryPlan fetching(Expr matrix, int entry) {
    EntryPlan plan = new EntryPlan();
    fetch(matrix, entry, plan);
    return plan;
  }

  /** Copies entries of a matrix, which may be structural zeros. */
  void copy(Expr matrix, BitSet entries, IntFunction<Spot> target) {
    if (blocks != null && blocks.canCopy(matrix, entries)) {
      blocks.copy(matrix, entries, target);
      return;
    }
    Shape shape = matrix.shape();
    emit(
        entries.stream()
            .mapToObj(
                at ->
                    new Job(
                        shape.row(at),
                        shape.col(at),
                        fetching(matrix, at),
                        List.of(target.apply(at))))
            .toList());
  }

  /** The first cell of a new array that holds all of a matrix, by columns. */
  Cell copied(Expr matrix) {
    Area area = Area.scratch(matrix.dtype(), matrix.shape().size());
    copy(matrix, Needs.entries(matrix.shape(), at -> true), at -> new Spot(area, at));
    return area.at(0);
  }

  /** The same, or that of an array that holds it so already. */
  Cell whole(Expr matrix) {
    if (!matrix.pattern().isDense() || matrix.shape().size() == 0) {
      return copied(matrix);
    }
    List<Entry> entries =
        Needs.present(matrix).stream().mapToObj(at -> new Entry(matrix, at)).toList();
    return blocks == null || areSideBySide(entries) ? sideBySide(entries) : copied(matrix);
  }

  /** The first of some entries, once they lie side by side. */
  Cell sideBySide(List<Entry> entries) {
    Spot first = spots.of(entries.get(0));
    if (areSideBySide(entries)) {
      return first.cell();
    }
    Area area = Area.scratch(first.area().dtype(), entries.size());
    List<Job> jobs = new ArrayList<>();
    for (Entry entry : entries) {
      int k = jobs.size();
      jobs.add(new Job(k, 0, fetching(entry.matrix(), entry.index()), List.of(new Spot(area, k))));
    }
    emit(jobs);
    return area.at(0);
  }

  private boolean areSideBySide(List<Entry> entries) {
    Spot first = spots.of(entries.get(0));
    return IntStream.range(0, entries.size())
        .allMatch(k -> spots.of(entries.get(k)).equals(new Spot(first.area(), first.offset() + k)));
  }

  /** The jobs are sorted by column, then by row, and none reads what another writes. */
  void emit(List<Job> jobs) {
    Map<Likeness, List<Nests.Point>> alike = new LinkedHashMap<>();
    for (Job job : jobs) {
      List<Integer> own = job.plan.numbers;
      int[] numbers = new int[own.size() + job.targets.size()];
      List<Area> areas = new ArrayList<>();
      for (int index = 0; index < own.size(); index++) {
        numbers[index] = own.get(index);
      }
      for (Spot target : job.targets) {
        numbers[own.size() + areas.size()] = target.offset();
        areas.add(target.area());
      }
      alike
          .computeIfAbsent(new Likeness(job.plan.parts, areas), unused -> new ArrayList<>())
          .add(new Nests.Point(job.row, job.col, numbers));
    }
    alike.forEach((likeness, points) -> out.addAll(Nests.over(points, at -> body(likeness, at))));
  }

  private List<Action> body(Likeness likeness, List<Offset> numbers) {
    List<Action> body = new ArrayList<>();
    List<Datum> values = new ArrayList<>();
    int next = 0;
    int summed = 0;
    for (EntryPlan.Part part : likeness.parts) {
      if (part instanceof EntryPlan.Read read) {
        values.add(read.area().at(numbers.get(next++)));
      } else if (part instanceof EntryPlan.Summed product) {
        Cell sum = sum(summed++, product.dtype());
        body.addAll(product.loop().into(sum, numbers.subList(next, next + 4)));
        values.add(sum);
        next += 4;
      }
    }
    Cell target = likeness.targets.get(0).at(numbers.get(next));
    if (EntryPlan.isPlain(likeness.parts, target.dtype())) {
      body.add(new Action.Assign(target, EntryPlan.expression(likeness.parts, values)));
    } else {
      values.add(target);
      body.add(new Action.Call(pieces.formula(likeness.parts), values));
    }
    if (likeness.targets.size() > 1) {
      body.add(new Action.Assign(likeness.targets.get(1).at(numbers.get(next + 1)), target));
    }
    return body;
  }

  /** The variable for one of the sums that a loop's body has at once. */
  Cell sum(int index, DType dtype) {
    while (sums.size() <= index) {
      sums.add(Area.variable("sum" + (sums.isEmpty() ? "" : sums.size()), dtype).at(0));
    }
    return sums.get(index);
  }

  private void fetch(Expr matrix, int entry, EntryPlan plan) {
    if (!matrix.pattern().has(entry)) {
      plan.zero(matrix.dtype());
      return;
    }
    Entry source = Needs.source(matrix, entry);
    if (fused.contains(source.matrix())) {
      compute(source.matrix(), source.index(), plan);
    } else {
      plan.read(spots.of(matrix, entry));
    }
  }

  private void compute(Expr matrix, int entry, EntryPlan plan) {
    if (matrix.isProductOfTwo()) {
      products.computeIfAbsent(matrix, this::product).accept(entry, plan);
      return;
    }
    List<Expr> operands = matrix.operands();
    Absence absence =
        matrix.op() instanceof Op.Elementwise each
            ? each.absence(operands, matrix.shape(), entry)
            : Absence.COMPUTED;
    List<Expr> taken =
        switch (absence) {
          case FIRST -> operands.subList(0, 1);
          case SECOND, MINUS_SECOND -> operands.subList(1, 2);
          case COMPUTED, ABSENT -> operands;
        };
    for (Expr operand : taken) {
      fetch(operand, operand.shape().broadcastEntry(matrix.shape(), entry), plan);
    }
    if (absence == Absence.MINUS_SECOND) {
      plan.apply(new Op.Elementwise(ScalarOp.NEG, Op.Rounding.FREE), 1);
    } else if (absence == Absence.COMPUTED) {
      // Inside a loop, a reciprocal would be shared with nothing.
      Op division = new Op.Elementwise(ScalarOp.FDIV, Op.Rounding.AS_WRITTEN);
      plan.apply(matrix.is(ScalarOp.FDIV) ? division : matrix.op(), operands.size());
    }
  }

  /** A product with one term in each entry, as with a diagonal factor, needs no inner loop. */
  private BiConsumer<Integer, EntryPlan> product(Expr matrix) {
    Shape shape = matrix.shape();
    Expr left = matrix.operand(0);
    Expr right = matrix.operand(1);
    if (left.pattern().multiplications(right.pattern()) > matrix.pattern().count()) {
      ProductLoop loop =
          new ProductLoop(shape, needs.of(matrix), factor(matrix, 0), factor(matrix, 1));
      return (entry, plan) -> plan.sum(loop, entry, matrix.dtype());
    }
    return (entry, plan) -> {
      int k = 0;
      while (!left.pattern().has(shape.row(entry), k)
          || !right.pattern().has(k, shape.col(entry))) {
        k++;
      }
      fetch(left, left.shape().entry(shape.row(entry), k), plan);
      fetch(right, right.shape().entry(k, shape.col(entry)), plan);
      plan.apply(TIMES, 2);
    };
  }

  /** Copies a factor that lies in several arrays, or that only its storage makes irregular. */
  private ProductFactor factor(Expr product, int index) {
    Expr matrix = product.operand(index);
    BitSet read = needs.reads(product, index);
    if (Needs.isDeclaredSymmetric(matrix)
        || (matrix.isMirrored() && read.cardinality() == matrix.shape().size())) {
      // Neighbouring cells are the cheapest to walk along.
      ProductFactor across =
          new ProductFactor(matrix, read, index == 0, /* mirrored= */ true, spots);
      if (across.area != null && Objects.equals(across.stride, 1)) {
        return across;
      }
    }
    ProductFactor factor =
        new ProductFactor(matrix, read, index == 0, /* mirrored= */ false, spots);
    boolean dense = factor.unbroken && 2 * read.cardinality() >= matrix.shape().size();
    if (factor.area != null && (factor.stride != null || !dense)) {
      return factor;
    }
    IntFunction<Spot> target = Spots.fresh(matrix, read);
    copy(matrix, read, target);
    read.stream().forEach(entry -> spots.put(matrix, entry, target.apply(entry)));
    return new ProductFactor(matrix, read, index == 0, /* mirrored= */ false, spots);
  }
}
