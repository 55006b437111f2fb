package dev.loopless.lang.matlab.elaborate;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matlab.resolve.Scope;
import dev.loopless.lang.matlab.syntax.BinaryOperation;
import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.lang.matlab.syntax.Step;
import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Joining;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import dev.loopless.lang.matlab.value.Pointwise;
import dev.loopless.lang.matlab.value.UnevenList;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates expressions. Each gives a list, since a call or {@code c{:}} may stand for any number
 * of values.
 */
final class ExpressionRunner implements Expression.Visitor<List<Datum>, ExpressionRunner.Demand> {
  /** Where an expression is evaluated, and how many outputs are asked of it if it is a call. */
  record Demand(Workspace workspace, int outputs) {}

  private final Interpretation run;

  ExpressionRunner(Interpretation run) {
    this.run = run;
  }

  List<Datum> list(Expression node, int outputs, Workspace workspace) {
    List<Datum> values = unevenList(node, outputs, workspace);
    if (!values.isEmpty() && values.get(0) instanceof UnevenList) {
      throw run.algebra.error(
          "run time decides how many values this list has",
          "assign it to a variable first, or put it in brackets");
    }
    return values;
  }

  /** The same, which may give an {@link UnevenList}. */
  List<Datum> unevenList(Expression node, int outputs, Workspace workspace) {
    run.in.flow.enter(node.span());
    try {
      List<Datum> values = node.accept(this, new Demand(workspace, outputs));
      run.algebra.at(node.span());
      if (!values.isEmpty() && !(values.get(0) instanceof UnevenList)) {
        run.listener.valued(node.span(), values.get(0), run.algebra);
      }
      return values;
    } finally {
      run.in.flow.leave();
    }
  }

  Datum one(Expression node, Workspace workspace) {
    return UnevenList.spread(
            run.in,
            unevenList(node, 1, workspace),
            values -> {
              if (values.size() != 1) {
                throw run.in.error("one value is needed here, but this gives " + values.size());
              }
              return values;
            })
        .get(0);
  }

  /** What the values of one row in brackets or braces are made into. */
  private Datum row(
      List<Expression> nodes, Workspace workspace, Function<List<Datum>, Datum> join) {
    List<Datum> values = new ArrayList<>();
    nodes.forEach(node -> values.addAll(unevenList(node, 1, workspace)));
    return UnevenList.spread(run.in, values, plain -> List.of(join.apply(plain))).get(0);
  }

  /** The values of some expressions between commas. */
  List<Datum> all(List<Expression> nodes, Workspace workspace) {
    List<Datum> values = new ArrayList<>();
    nodes.forEach(node -> values.addAll(list(node, 1, workspace)));
    return values;
  }

  /** The condition of an {@code if} or a {@code while}. */
  Matrix condition(Expression node, Workspace workspace) {
    Datum value = lazily(node, workspace);
    run.algebra.at(node.span());
    return Pointwise.holds(run.in, value);
  }

  /**
   * In a condition, {@code |} and {@code &} skip their right side if one number on the left
   * decides.
   */
  private Datum lazily(Expression node, Workspace workspace) {
    if (node instanceof Expression.Parenthesized group) {
      return lazily(group.inner(), workspace);
    }
    if (!(node instanceof Expression.Binary chain)
        || !chain.rest().stream()
            .map(Expression.Binary.Operand::operation)
            .allMatch(each -> each == BinaryOperation.OR || each == BinaryOperation.AND)) {
      return one(node, workspace);
    }
    Datum result = lazily(chain.first(), workspace);
    for (Expression.Binary.Operand operand : chain.rest()) {
      boolean isOr = operand.operation() == BinaryOperation.OR;
      Function<Datum, Datum> combined =
          left ->
              operate(
                  operand.operation().functionName(),
                  List.of(left, lazily(operand.value(), workspace)),
                  operand.sign(),
                  workspace);
      result =
          result instanceof Numbers left && left.dims().isScalar()
              ? unless(
                  isOr, Pointwise.holds(run.in, left), () -> combined.apply(Numbers.truth(!isOr)))
              : combined.apply(result);
    }
    return result;
  }

  /** A truth if a condition has it, and else what some further work gives. */
  private Datum unless(boolean truth, Matrix condition, Supplier<Value> further) {
    Supplier<Value> decided = () -> Numbers.truth(truth);
    return Datum.of(
        truth
            ? run.in.choose(condition, decided, further)
            : run.in.choose(condition, further, decided));
  }

  private Datum operate(String function, List<Datum> operands, Span place, Workspace workspace) {
    run.algebra.at(place);
    return run.calls.operator(function, operands, workspace);
  }

  /** The steps of a chain, with their subscripts still to be evaluated. */
  List<Link> links(List<Step> steps, Workspace workspace) {
    return steps.stream().map(step -> step.accept(new Linker(), workspace)).toList();
  }

  /**
   * The same with the subscripts evaluated at once, before any part of a multiple assignment is
   * made. Those with {@code end} wait for their array.
   */
  List<Link> evaluatedLinks(List<Step> steps, Workspace workspace) {
    return steps.stream()
        .map(
            step -> {
              Link link = step.accept(new Linker(), workspace);
              if (step.arguments().stream().anyMatch(ExpressionRunner::mentionsEnd)) {
                return link;
              }
              List<Datum> subscripts = link.values();
              return new Link(link.kind(), array -> subscripts);
            })
        .toList();
  }

  private final class Linker implements Step.Visitor<Link, Workspace> {
    @Override
    public Link visitParentheses(Step.Parentheses step, Workspace workspace) {
      return new Link(Link.Kind.PARENTHESES, array -> subscripts(step, array, workspace));
    }

    @Override
    public Link visitBraces(Step.Braces step, Workspace workspace) {
      return new Link(Link.Kind.BRACES, array -> subscripts(step, array, workspace));
    }

    @Override
    public Link visitField(Step.Field step, Workspace workspace) {
      return new Link(Link.Kind.FIELD, array -> List.of(Numbers.chars(step.name().text())));
    }

    @Override
    public Link visitDynamicField(Step.DynamicField step, Workspace workspace) {
      return new Link(Link.Kind.FIELD, array -> List.of(one(step.name(), workspace)));
    }
  }

  private List<Datum> subscripts(Step step, @Nullable Supplier<Datum> array, Workspace workspace) {
    Span place = run.in.place();
    Workspace.Measure outer = workspace.measure;
    List<Expression> written = step.arguments();
    List<Datum> values = new ArrayList<>();
    try {
      for (int at = 0; at < written.size(); at++) {
        workspace.measure =
            array == null
                ? outer
                : new Workspace.Measure(array, values.size(), values.size() + written.size() - at);
        List<Datum> more = list(written.get(at), 1, workspace);
        if (array != null
            && more.size() != 1
            && written.subList(0, at).stream().anyMatch(ExpressionRunner::mentionsEnd)) {
          throw run.algebra.error(
              "a list of indices after an index with end is not supported",
              "write size(A, k) for that end");
        }
        values.addAll(more);
      }
    } finally {
      workspace.measure = outer;
    }
    run.algebra.at(place);
    return values;
  }

  private static boolean mentionsEnd(Expression node) {
    return node instanceof Expression.End
        || node.children().stream().anyMatch(ExpressionRunner::mentionsEnd);
  }

  @Override
  public List<Datum> visitNumeral(Expression.Numeral node, Demand demand) {
    if (node.imaginary()) {
      throw run.algebra.error(
          "complex numbers are not supported",
          "keep the real and the imaginary part in two variables");
    }
    return List.of(Numbers.of(run.algebra, node.value()));
  }

  @Override
  public List<Datum> visitBitPattern(Expression.BitPattern node, Demand demand) {
    long value = node.value() < 0 && !node.signed() ? Long.MAX_VALUE : node.value();
    return List.of(
        Casts.of(
            run.in,
            Matrix.integer(value),
            Dims.SCALAR,
            NumberClass.named(node.className()).orElseThrow()));
  }

  @Override
  public List<Datum> visitChars(Expression.Chars node, Demand demand) {
    return List.of(Numbers.chars(node.text()));
  }

  @Override
  public List<Datum> visitStringLiteral(Expression.StringLiteral node, Demand demand) {
    return List.of(Container.string(node.text()));
  }

  @Override
  public List<Datum> visitColon(Expression.Colon node, Demand demand) {
    return List.of(Numbers.chars(":"));
  }

  @Override
  public List<Datum> visitEnd(Expression.End node, Demand demand) {
    Workspace.Measure measure = demand.workspace.measure;
    Datum array = measure == null ? Opaque.UNSET : measure.array().get();
    if (measure == null || array == Opaque.UNSET) {
      throw run.algebra.error("end has no array to measure here");
    }
    Algebra algebra = run.algebra;
    return run.objects.method(array, "end").isPresent()
        ? List.of(
            run.calls.operator(
                "end",
                List.of(
                    array,
                    Numbers.of(algebra, measure.position() + 1),
                    Numbers.of(algebra, measure.count())),
                demand.workspace))
        : List.of(
            Numbers.of(algebra, array.dims().seenBy(measure.count()).extent(measure.position())));
  }

  @Override
  public List<Datum> visitRange(Expression.Range node, Demand demand) {
    return List.of(operate("colon", bounds(node, demand.workspace), node.span(), demand.workspace));
  }

  List<Datum> bounds(Expression.Range node, Workspace workspace) {
    return node.children().stream().map(bound -> one(bound, workspace)).toList();
  }

  @Override
  public List<Datum> visitUnary(Expression.Unary node, Demand demand) {
    return List.of(
        operate(
            node.operation().functionName(),
            List.of(one(node.operand(), demand.workspace)),
            node.span(),
            demand.workspace));
  }

  /** Neighbouring products are one call, so that their order is free and their symmetry shows. */
  @Override
  public List<Datum> visitBinary(Expression.Binary node, Demand demand) {
    List<Expression.Binary.Operand> rest = node.rest();
    List<Datum> operands = new ArrayList<>(List.of(one(node.first(), demand.workspace)));
    for (int at = 0; at < rest.size(); at++) {
      Expression.Binary.Operand operand = rest.get(at);
      operands.add(one(operand.value(), demand.workspace));
      if (operand.operation() != BinaryOperation.MTIMES
          || at + 1 == rest.size()
          || rest.get(at + 1).operation() != BinaryOperation.MTIMES) {
        Datum result =
            operate(
                operand.operation().functionName(),
                List.copyOf(operands),
                node.first().span().through(operand.value().span()),
                demand.workspace);
        operands.clear();
        operands.add(result);
      }
    }
    return operands;
  }

  @Override
  public List<Datum> visitShortCircuit(Expression.ShortCircuit node, Demand demand) {
    Datum result = truth(node.operands().get(0), demand.workspace);
    for (Expression operand : node.operands().subList(1, node.operands().size())) {
      result =
          unless(node.isOr(), ((Numbers) result).data(), () -> truth(operand, demand.workspace));
    }
    return List.of(result);
  }

  private Numbers truth(Expression node, Workspace workspace) {
    return Numbers.of(run.algebra, Pointwise.holds(run.in, one(node, workspace)));
  }

  @Override
  public List<Datum> visitParenthesized(Expression.Parenthesized node, Demand demand) {
    return List.of(one(node.inner(), demand.workspace));
  }

  @Override
  public List<Datum> visitMatrixLiteral(Expression.MatrixLiteral node, Demand demand) {
    List<Datum> rows =
        node.rows().stream()
            .map(
                row ->
                    row(
                        row,
                        demand.workspace,
                        parts -> joined(1, parts, node.span(), demand.workspace)))
            .toList();
    return List.of(rows.size() == 1 ? rows.get(0) : joined(0, rows, node.span(), demand.workspace));
  }

  private Datum joined(int axis, List<Datum> parts, Span place, Workspace workspace) {
    run.algebra.at(place);
    String function = axis == 0 ? "vertcat" : "horzcat";
    return parts.size() > 1
            && parts.stream().anyMatch(part -> run.objects.method(part, function).isPresent())
        ? run.calls.operator(function, parts, workspace)
        : Joining.along(run.in, axis, parts);
  }

  @Override
  public List<Datum> visitCellLiteral(Expression.CellLiteral node, Demand demand) {
    List<Datum> rows =
        node.rows().stream().map(row -> row(row, demand.workspace, Container::cells)).toList();
    run.algebra.at(node.span());
    return List.of(
        rows.isEmpty() ? Container.cells(Dims.EMPTY, List.of()) : Joining.along(run.in, 0, rows));
  }

  @Override
  public List<Datum> visitAccess(Expression.Access node, Demand demand) {
    return run.reader.read(node, demand.outputs, demand.workspace);
  }

  @Override
  public List<Datum> visitIndexed(Expression.Indexed node, Demand demand) {
    return run.reader.follow(
        one(node.target(), demand.workspace),
        links(node.steps(), demand.workspace),
        demand.outputs,
        demand.workspace);
  }

  @Override
  public List<Datum> visitLambda(Expression.Lambda node, Demand demand) {
    Scope scope = run.names.scope(node);
    return List.of(
        new AnonymousHandle(
            node,
            scope,
            scope.captures().stream().map(demand.workspace::get).toList(),
            demand.workspace));
  }

  @Override
  public List<Datum> visitHandle(Expression.Handle node, Demand demand) {
    return List.of(NamedHandle.of(run.names.reference(node), demand.workspace));
  }

  @Override
  public List<Datum> visitNamedArgument(Expression.NamedArgument node, Demand demand) {
    return List.of(Container.string(node.name().text()), one(node.value(), demand.workspace));
  }

  @Override
  public List<Datum> visitSuperCall(Expression.SuperCall node, Demand demand) {
    List<Datum> arguments = all(node.arguments(), demand.workspace);
    run.algebra.at(node.span());
    return run.objects.callSuper(node, arguments, demand.outputs, demand.workspace);
  }

  @Override
  public List<Datum> visitMetaClass(Expression.MetaClass node, Demand demand) {
    throw run.algebra.error("a metaclass is not supported");
  }

  @Override
  public List<Datum> visitForeign(Expression.Foreign node, Demand demand) {
    throw run.algebra.error(node.what() + " is not supported");
  }
}
