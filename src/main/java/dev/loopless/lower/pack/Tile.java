package dev.loopless.lower.pack;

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

  /** Sums, accumulated step by step. */
  public static final class Sum extends Tile {
    private final List<Step> steps;

    Sum(Lanes members, List<Step> steps) {
      super(members);
      this.steps = steps;
    }

    public List<Step> steps() {
      return steps;
    }

    @Override
    public List<Pack> operands() {
      List<Pack> operands = new ArrayList<>(2 * steps.size());
      for (Step step : steps) {
        operands.add(step.value());
        if (step.factor() != null) {
          operands.add(step.factor());
        }
      }
      return operands;
    }

    @Override
    int cost(Machine machine) {
      Step first = steps.get(0);
      int operations = steps.size() - (first.factor() == null ? 1 : 0) + (first.negative() ? 1 : 0);
      int cost = operations * machine.operation(ScalarOp.FMA, width());
      for (Step step : steps) {
        cost += step.lanes() == members().used() ? 0 : machine.mask();
      }
      return cost;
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
