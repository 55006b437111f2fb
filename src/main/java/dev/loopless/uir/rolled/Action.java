package dev.loopless.uir.rolled;

import dev.loopless.source.Span;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.rolled.Datum.Cell;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A statement of a {@link Procedure}. */
public sealed interface Action {
  void accept(Visitor visitor);

  /** One method for each kind of statement. */
  interface Visitor {
    void assign(Assign assign);

    void loop(Loop loop);

    void dot(Dot dot);

    void safeguard(Safeguard safeguard);

    void call(Call call);

    void repeat(Repeat repeat);

    void exit(Exit exit);
  }

  /** The same with each cell replaced, in a fixed order. */
  Action mapCells(UnaryOperator<Cell> change);

  default void forEachCell(Consumer<Cell> consumer) {
    Action unused =
        mapCells(
            cell -> {
              consumer.accept(cell);
              return cell;
            });
  }

  static List<Action> mapCells(List<Action> actions, UnaryOperator<Cell> change) {
    return actions.stream().map(action -> action.mapCells(change)).toList();
  }

  /** Stores a number. */
  record Assign(Cell target, Datum value) implements Action {
    @Override
    public void accept(Visitor visitor) {
      visitor.assign(this);
    }

    @Override
    public Action mapCells(UnaryOperator<Cell> change) {
      return new Assign(target.mapCells(change), value.mapCells(change));
    }
  }

  /** Runs its body for {@code from <= counter < to}. The body changes neither bound. */
  record Loop(Counter counter, Offset from, Offset to, List<Action> body) implements Action {
    @Override
    public void accept(Visitor visitor) {
      visitor.loop(this);
    }

    @Override
    public Action mapCells(UnaryOperator<Cell> change) {
      return new Loop(
          counter, from.mapCells(change), to.mapCells(change), Action.mapCells(body, change));
    }
  }

  /** Adds {@code left * right} to a variable, or subtracts it, for {@code from <= TERM < to}. */
  record Dot(Cell sum, boolean subtracts, Offset from, Offset to, Cell left, Cell right)
      implements Action {
    @Override
    public void accept(Visitor visitor) {
      visitor.dot(this);
    }

    @Override
    public Action mapCells(UnaryOperator<Cell> change) {
      return new Dot(
          sum.mapCells(change),
          subtracts,
          from.mapCells(change),
          to.mapCells(change),
          left.mapCells(change),
          right.mapCells(change));
    }
  }

  /**
   * An {@code if} that looks after rounding, range or failure, as the choice of a pivot does. In
   * exact arithmetic the results would be right without it.
   */
  record Safeguard(Datum condition, List<Action> body) implements Action {
    @Override
    public void accept(Visitor visitor) {
      visitor.safeguard(this);
    }

    @Override
    public Action mapCells(UnaryOperator<Cell> change) {
      return new Safeguard(condition.mapCells(change), Action.mapCells(body, change));
    }
  }

  /** Passes a number for each {@code VALUE} parameter, and a cell for each other. */
  record Call(UirFunction callee, List<Datum> arguments) implements Action {
    @Override
    public void accept(Visitor visitor) {
      visitor.call(this);
    }

    @Override
    public Call mapCells(UnaryOperator<Cell> change) {
      return new Call(callee, arguments.stream().map(each -> each.mapCells(change)).toList());
    }
  }

  /** A run-time loop of the source: makes a call for as long as a cell holds true. */
  record Repeat(Cell condition, Call turn, Span origin) implements Action {
    @Override
    public void accept(Visitor visitor) {
      visitor.repeat(this);
    }

    @Override
    public Action mapCells(UnaryOperator<Cell> change) {
      return new Repeat(condition.mapCells(change), turn.mapCells(change), origin);
    }
  }

  /** C returns a status here unless it is 0. A run goes on, as it does in straight-line code. */
  record Exit(Cell status) implements Action {
    @Override
    public void accept(Visitor visitor) {
      visitor.exit(this);
    }

    @Override
    public Action mapCells(UnaryOperator<Cell> change) {
      return new Exit(status.mapCells(change));
    }
  }
}
