package dev.loopless.lang.matlab.elaborate;

import static dev.loopless.scalar.ScalarOp.OR;

import dev.loopless.front.flow.Activation;
import dev.loopless.front.flow.Region;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matlab.builtin.ErrorRows;
import dev.loopless.lang.matlab.resolve.Binding;
import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.lang.matlab.syntax.Statement;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import dev.loopless.lang.matlab.value.Pointwise;
import dev.loopless.lang.matlab.value.UnevenList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs statements. None has a value. */
final class StatementRunner implements Statement.Visitor<Value, Workspace> {
  private static final Value DONE = Value.Singleton.NOTHING;

  private final Interpretation run;

  StatementRunner(Interpretation run) {
    this.run = run;
  }

  Value block(List<Statement> statements, Workspace workspace) {
    for (Statement statement : statements) {
      run.in.flow.enter(statement.span());
      try {
        statement.accept(this, workspace);
      } finally {
        run.in.flow.leave();
      }
    }
    return DONE;
  }

  /** Some statements and all that lie in them. */
  static Stream<Statement> within(List<Statement> statements) {
    return statements.stream()
        .flatMap(
            statement ->
                Stream.concat(
                    Stream.of(statement),
                    statement.blocks().stream().flatMap(StatementRunner::within)));
  }

  private Value done(Statement statement, boolean isShown) {
    if (isShown) {
      run.algebra.at(statement.span());
      run.in.notePrinting();
    }
    return DONE;
  }

  @Override
  public Value visitEvaluate(Statement.Evaluate node, Workspace workspace) {
    List<Datum> values = run.expressions.list(node.value(), 0, workspace);
    boolean hasValue = !values.isEmpty() && values.get(0) != Opaque.UNSET;
    boolean isVariable =
        node.value() instanceof Expression.Access name
            && name.steps().isEmpty()
            && run.names.reference(name).binding() instanceof Binding.Local;
    if (hasValue && !isVariable) {
      workspace
          .scope
          .variable("ans")
          .ifPresent(answer -> workspace.set(answer, values.get(values.size() - 1)));
    }
    return done(node, node.shown() && hasValue);
  }

  @Override
  public Value visitAssign(Statement.Assign node, Workspace workspace) {
    run.writer.assign(node.target(), values(node.value(), 1, workspace).get(0), workspace);
    return done(node, node.shown());
  }

  private List<Datum> values(Expression source, int count, Workspace workspace) {
    return UnevenList.spread(
        run.in,
        run.expressions.unevenList(source, count, workspace),
        values -> {
          if (values.size() < count) {
            throw run.in.error(
                "the assignment needs "
                    + count
                    + (count == 1 ? " value" : " values")
                    + ", but this gives "
                    + values.size());
          }
          return values.subList(0, count);
        });
  }

  @Override
  public Value visitDelete(Statement.Delete node, Workspace workspace) {
    run.writer.assign(node.target(), null, workspace);
    return done(node, node.shown());
  }

  @Override
  public Value visitMultiAssign(Statement.MultiAssign node, Workspace workspace) {
    List<ChainWriter.Destination> places =
        node.targets().stream()
            .map(
                target ->
                    target instanceof Expression.Access access
                        ? run.writer.destination(access, workspace)
                        : new ChainWriter.Destination(1, ignored -> {}))
            .toList();
    List<Datum> values =
        values(
            node.value(),
            places.stream().mapToInt(ChainWriter.Destination::count).sum(),
            workspace);
    int taken = 0;
    for (ChainWriter.Destination place : places) {
      place.fill().accept(values.subList(taken, taken + place.count()));
      taken += place.count();
    }
    return done(node, node.shown());
  }

  @Override
  public Value visitIf(Statement.If node, Workspace workspace) {
    return first(
        node.branches(),
        test -> run.expressions.condition(test, workspace),
        node.otherwise(),
        workspace);
  }

  /** Runs the first branch whose test holds. */
  private Value first(
      List<Statement.Branch> branches,
      Function<Expression, Matrix> holds,
      List<Statement> otherwise,
      Workspace workspace) {
    if (branches.isEmpty()) {
      return block(otherwise, workspace);
    }
    return run.in.choose(
        holds.apply(branches.get(0).test()),
        () -> block(branches.get(0).body(), workspace),
        () -> first(branches.subList(1, branches.size()), holds, otherwise, workspace));
  }

  @Override
  public Value visitSwitch(Statement.Switch node, Workspace workspace) {
    Datum subject = run.expressions.one(node.subject(), workspace);
    return first(
        node.cases(),
        test -> matches(subject, run.expressions.one(test, workspace), workspace),
        node.otherwise(),
        workspace);
  }

  private Matrix matches(Datum subjects, Datum labels, Workspace workspace) {
    Algebra algebra = run.algebra;
    return Pointwise.holds(
        run.in,
        run.in
            .splitAll(
                List.of(subjects, labels),
                pair -> {
                  Datum subject = pair.get(0);
                  Datum label = pair.get(1);
                  Container several = Container.as(Container.Sort.CELL, label);
                  if (several != null) {
                    return List.of(
                        Numbers.of(
                            algebra,
                            several.items().stream()
                                .map(item -> matches(subject, item, workspace))
                                .reduce((a, b) -> algebra.map(OR, a, b))
                                .orElse(Matrix.bool(false))));
                  } else if (pair.stream().noneMatch(ObjectModel::isObject)
                      && pair.stream()
                          .anyMatch(each -> each.text().isPresent() || each.dims().isEmpty())) {
                    run.in.grid(label, "the label of a case");
                    return List.of(
                        Numbers.truth(
                            run.in.grid(subject, "the subject of a switch").dims().isEmpty()
                                ? label.dims().isEmpty()
                                : subject.text().isPresent()
                                    && subject.text().equals(label.text())));
                  } else if (!subject.dims().isScalar()) {
                    throw run.in.error(
                        "a switch needs one number or a text, but this is " + subject.describe());
                  }
                  return List.of(
                      label.dims().isScalar() || label.text().isPresent()
                          ? run.calls.operator("eq", pair, workspace)
                          : Numbers.truth(false));
                })
            .get(0));
  }

  @Override
  public Value visitFor(Statement.For node, Workspace workspace) {
    run.loops.run(node, workspace);
    return DONE;
  }

  @Override
  public Value visitWhile(Statement.While node, Workspace workspace) {
    run.loops.run(node, workspace);
    return DONE;
  }

  @Override
  public Value visitTry(Statement.Try node, Workspace workspace) {
    run.in.catching(
        () -> block(node.body(), workspace),
        within(node.body()).anyMatch(Statement.Jump.class::isInstance),
        thrown -> {
          if (node.exception() != null) {
            // MATLAB words its own errors differently, so nothing may depend on our text.
            workspace.set(
                node.exception(),
                thrown != null && thrown.isDeliberate
                    ? ErrorRows.exception(
                        Numbers.chars(thrown.identifier),
                        Numbers.chars(thrown.diagnostic.message()))
                    : ErrorRows.exception(Opaque.RUN_TIME_TEXT, Opaque.RUN_TIME_TEXT));
          }
          return block(node.handler(), workspace);
        });
    return DONE;
  }

  @Override
  public Value visitJump(Statement.Jump node, Workspace workspace) {
    if (node.kind() == Statement.Jump.Kind.RETURN) {
      throw new Activation.Returned(run.calls.results(workspace));
    }
    Region region =
        node.kind() == Statement.Jump.Kind.BREAK ? workspace.exits.loop() : workspace.exits.turn();
    throw region == null
        ? run.algebra.error(node.span().text() + " is outside any loop")
        : region.leave();
  }

  /** The resolver has made the names persistent or global. */
  @Override
  public Value visitDeclare(Statement.Declare node, Workspace workspace) {
    if (node.global()) {
      node.names().forEach(name -> workspace.declareGlobal(run.names.variable(name)));
    }
    return DONE;
  }

  @Override
  public Value visitImport(Statement.Import node, Workspace workspace) {
    return DONE;
  }

  @Override
  public Value visitUnsupported(Statement.Unsupported node, Workspace workspace) {
    throw run.algebra.error(node.what() + " is not supported");
  }
}
