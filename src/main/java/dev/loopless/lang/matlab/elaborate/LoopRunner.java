package dev.loopless.lang.matlab.elaborate;

import dev.loopless.front.flow.Region;
import dev.loopless.front.flow.RunTimeLoops;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.OpenRange;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matlab.resolve.Variable;
import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.lang.matlab.syntax.Statement;
import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.ColonRange;
import dev.loopless.lang.matlab.value.Culprits;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Grid;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.source.DiagnosticException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs loops, unrolling those whose turns compile time can count. */
final class LoopRunner {
  /** The most turns of a {@code while} that are unrolled although run time may end it earlier. */
  private static final int MOST_UNSURE_TURNS = 100;

  private final Interpretation run;

  LoopRunner(Interpretation run) {
    this.run = run;
  }

  void run(Statement.For loop, Workspace workspace) {
    Expression source = loop.values();
    while (source instanceof Expression.Parenthesized group) {
      source = group.inner();
    }
    List<Datum> operands =
        source instanceof Expression.Range range
            ? run.expressions.bounds(range, workspace)
            : List.of(run.expressions.one(source, workspace));
    run.algebra.at(loop.values().span());
    run.in.splitAll(
        operands,
        plain -> {
          // This is what the variable holds after a loop with no turn.
          workspace.set(loop.variable(), Numbers.empty(run.algebra));
          if (plain.size() > 1) {
            over(ColonRange.of(run.in, plain), loop, workspace);
          } else {
            Grid array = run.in.grid(plain.get(0), "what a loop goes through");
            int rows = array.dims().rows();
            unroll(
                array.dims().from(1),
                column ->
                    array.rearranged(run.in, Dims.of(rows, 1), at -> (int) column * rows + at),
                loop,
                workspace);
          }
          return List.of();
        });
  }

  private void over(ColonRange range, Statement.For loop, Workspace workspace) {
    MatlabContext in = run.in;
    BiConsumer<Matrix, Region> afterSteps =
        (steps, region) -> turn(range.after(in, steps), loop, region, workspace);
    OptionalLong count = range.count(run.algebra);
    RunTimeLoops atRunTime = atRunTime(loop, workspace);
    if (count.isPresent()) {
      if (!jumps(loop.body())
          || !atRunTime.capped(new Value.Range(0, 1, count.getAsLong()), afterSteps)) {
        unroll(count.getAsLong(), steps -> range.after(in, Matrix.integer(steps)), loop, workspace);
      }
      return;
    }
    OpenRange integers = range.ofIntegers(in);
    try {
      if (integers == null) {
        atRunTime.over(range.ofSteps(in), afterSteps);
      } else {
        atRunTime.over(
            integers,
            (item, region) ->
                turn(Casts.of(in, item, Dims.SCALAR, range.type()), loop, region, workspace));
      }
    } catch (DiagnosticException refusal) {
      throw new DiagnosticException(
          refusal
              .noted(loop.values().span(), "run time decides the turns of this loop")
              .diagnostics()
              .stream()
              .map(error -> Culprits.named(run.algebra, error, range.bounds()))
              .toList());
    }
  }

  private void unroll(
      long count, LongFunction<Datum> item, Statement.For loop, Workspace workspace) {
    Region region = jumps(loop.body()) ? new Region(run.in.flow) : null;
    Runnable turns =
        () -> {
          for (long turn = 0; turn < count; turn++) {
            run.algebra.at(loop.values().span()).steps().take(1);
            turn(item.apply(turn), loop, region, workspace);
          }
        };
    if (region == null) {
      turns.run();
    } else {
      region.run(turns);
    }
  }

  /**
   * A loop that cannot run at run time, as when it grows an array, may still have a known last
   * turn.
   */
  void run(Statement.While loop, Workspace workspace) {
    Supplier<Matrix> condition = () -> run.expressions.condition(loop.condition(), workspace);
    List<Matrix> conditions = new ArrayList<>();
    try {
      // A refusal undoes all that the region has done, the first test included.
      new Region(run.in.flow)
          .run(
              () ->
                  atRunTime(loop, workspace)
                      .repeatWhile(condition, region -> turn(loop.body(), region, workspace)));
    } catch (DiagnosticException refusal) {
      Region region = new Region(run.in.flow);
      region.run(
          () -> {
            // The last turn is followed by one more test.
            while (conditions.size() <= MOST_UNSURE_TURNS && !run.algebra.steps().isExhausted()) {
              Matrix goesOn = condition.get();
              conditions.add(goesOn);
              run.in.choose(
                  goesOn,
                  () -> Value.Singleton.NOTHING,
                  () -> {
                    throw region.leave();
                  });
              turn(loop.body(), region, workspace);
            }
            throw new DiagnosticException(
                refusal.diagnostics().stream()
                    .map(error -> Culprits.named(run.algebra, error, conditions))
                    .toList());
          });
    }
  }

  private void turn(Datum item, Statement.For loop, @Nullable Region region, Workspace workspace) {
    workspace.set(loop.variable(), item);
    turn(loop.body(), region, workspace);
  }

  private void turn(List<Statement> body, @Nullable Region loop, Workspace workspace) {
    Workspace.Exits outer = workspace.exits;
    Region turn = loop == null ? null : new Region(run.in.flow);
    workspace.exits = new Workspace.Exits(loop, turn);
    try {
      if (turn == null) {
        run.statements.block(body, workspace);
      } else {
        turn.run(() -> run.statements.block(body, workspace));
      }
    } finally {
      workspace.exits = outer;
    }
  }

  /** Whether a loop's body has a {@code break} or a {@code continue} of its own. */
  private static boolean jumps(List<Statement> body) {
    return body.stream()
        .anyMatch(
            statement ->
                statement instanceof Statement.Jump jump
                    ? jump.kind() != Statement.Jump.Kind.RETURN
                    : !(statement instanceof Statement.For || statement instanceof Statement.While)
                        && statement.blocks().stream().anyMatch(LoopRunner::jumps));
  }

  private RunTimeLoops atRunTime(Statement loop, Workspace workspace) {
    return new RunTimeLoops(
        run.in.flow,
        () ->
            StatementRunner.within(List.of(loop))
                .flatMap(
                    statement ->
                        statement instanceof Statement.Assign one
                            ? Stream.of(one.target())
                            : statement instanceof Statement.MultiAssign several
                                ? several.assigned().stream()
                                : Stream.empty())
                .map(target -> run.names.variable(target.head()))
                .filter(variable -> variable.storage() != Variable.Storage.GLOBAL)
                .map(workspace::slot)
                .toList());
  }
}
