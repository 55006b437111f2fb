package dev.loopless.lower.pack;

import dev.loopless.lower.formula.Formula;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Members of one group that are computed in the lanes of one vector. Identity is equality. */
public abstract sealed class Tile {
  private final Lanes members;

  private Tile(Lanes members) {
    this.members = members;
  }

  public Lanes members() {
    return members;
  }

  public int width() {
    return members.width();
  }

  public abstract List<Pack> operands();

  /** The cost of its arithmetic, once the operands are gathered. */
  abstract int cost(Machine machine);

  /**
   * One term of each of several sums.
   *
   * @param factor absent if the terms are no products
   * @param lanes a bit for each sum that has the term; the others must not see it, not even as 0
   */
  public record Step(boolean negative, Pack value, @Nullable Pack factor, int lanes) {}

  /** Sums, accumulated step by step, from the folded parts if there are any. */
  public static final class Sum extends Tile {
    private final List<Part> parts;
    private final List<Step> steps;

    Sum(Lanes members, List<Part> parts, List<Step> steps) {
      super(members);
      this.parts = parts;
      this.steps = steps;
    }

    /** Either none, or one for each used lane. */
    public List<Part> parts() {
      return parts;
    }

    public List<Step> steps() {
      return steps;
    }

    @Override
    public List<Pack> operands() {
      List<Pack> operands = new ArrayList<>(2 * steps.size());
      for (Part part : parts) {
        addOperands(part.steps(), operands);
      }
      addOperands(steps, operands);
      return operands;
    }

    private static void addOperands(List<Step> some, List<Pack> operands) {
      for (Step step : some) {
        operands.add(step.value());
        if (step.factor() != null) {
          operands.add(step.factor());
        }
      }
    }

    @Override
    int cost(Machine machine) {
      int cost = cost(steps, members().used(), parts.isEmpty(), machine);
      if (parts.isEmpty()) {
        return cost;
      }
      int partWidth = parts.get(0).width();
      for (Part part : parts) {
        cost += cost(part.steps(), (1 << partWidth) - 1, true, machine);
      }
      // Each level of the fold merges pairs of vectors, and adds neighbouring lanes.
      int vectors = parts.size();
      for (int stride = 1; stride < partWidth; stride *= 2) {
        cost += vectors / 2 * machine.blend();
        vectors = (vectors + 1) / 2;
        cost += vectors * (machine.simpleShuffle() + Machine.OPERATION);
      }
      return cost;
    }

    private static int cost(List<Step> some, int lanes, boolean opens, Machine machine) {
      int cost = 0;
      PartialSums sums = new PartialSums(opens ? 0 : lanes);
      int previous = 0;
      for (Step step : some) {
        boolean sharesMask = step.lanes() == previous && !machine.masksArithmetic();
        cost += machine.operation(ScalarOp.FMA, step.value().width());
        cost += sums.needsZeros(step.lanes()) ? machine.mask() : 0;
        cost += sums.needsMask(step.lanes()) && !sharesMask ? machine.mask() : 0;
        sums.add(step.lanes());
        previous = step.lanes();
      }
      cost += sums.needsZeros(lanes) ? machine.mask() : 0;
      if (opens) {
        Step first = some.get(0);
        cost += ((first.negative() ? 1 : 0) - (first.factor() == null ? 1 : 0)) * Machine.OPERATION;
      }
      return cost;
    }
  }

  /** Terms of the one sum in a lane, spread over a whole vector whose lanes are then added up. */
  public record Part(int lane, int width, List<Step> steps) {}

  /** Neighbouring cells of what a loop leaves, read as one vector. */
  public static final class Received extends Tile {
    private final Formula.Result start;

    Received(Lanes members, Formula.Result start) {
      super(members);
      this.start = start;
    }

    /** The cell in the first lane, whether or not that lane is used. */
    public Formula.Result start() {
      return start;
    }

    @Override
    public List<Pack> operands() {
      return List.of();
    }

    @Override
    int cost(Machine machine) {
      return Machine.LOAD;
    }
  }

  /** Any other operation, lane by lane. */
  public static final class Apply extends Tile {
    private final ScalarOp op;
    private final List<Pack> operands;

    Apply(Lanes members, ScalarOp op, List<Pack> operands) {
      super(members);
      this.op = op;
      this.operands = operands;
    }

    public ScalarOp op() {
      return op;
    }

    @Override
    public List<Pack> operands() {
      return operands;
    }

    @Override
    int cost(Machine machine) {
      return machine.operation(op, width());
    }
  }
}
