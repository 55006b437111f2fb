package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Lineage;
import dev.loopless.front.flow.Slot;
import dev.loopless.front.math.Jacobians;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.resolve.Targets;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.Brackets;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Records;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.DType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One {@code deriv(f, x)} or {@code jacobian(f, x)}. */
final class Derivative {
  private final Elaborator in;
  private final Algebra algebra;
  private final Tree.Call call;
  private final Frame frame;

  Derivative(Elaborator in, Tree.Call call, Frame frame) {
    this.in = in;
    this.call = call;
    this.frame = frame;
    algebra = in.algebra;
  }

  Value value() {
    Tree operand = call.arguments().get(0);
    Slot.Content traced = in.flow.traced(() -> in.evaluate(operand, frame));
    if (traced.value() instanceof Value.Callable) {
      throw algebra.error(
          "the first argument of " + name() + " is a value, not a function",
          "call it: " + name() + "(f(x), x)");
    }
    Matrix f = entries(traced.value(), name());
    Tree written = call.arguments().get(1);
    check(written, traced.lineage());
    Value by = variables(written);
    Matrix x = directions(by);
    algebra.at(call.span());
    Matrix jacobian =
        Jacobians.of(
            algebra,
            algebra.cast(f, algebra.common(List.of(f, x, Matrix.integer(0)))),
            x,
            written.span());
    if (jacobian.whole() != null) {
      in.flow.slopes.note(jacobian.whole());
    }
    if (Records.isRecord(by) && !Records.isRecord(traced.value()) && !call.calls("jacobian")) {
      return new RecordSlopes(algebra).dealt(jacobian, f.shape(), by);
    } else if (call.calls("jacobian") || !(f.isScalar() || x.isScalar())) {
      return jacobian;
    }
    return algebra.reshape(jacobian, f.isScalar() ? x.shape() : f.shape());
  }

  private String name() {
    return ((Tree.Name) call.callee()).text();
  }

  /** Refuses what is not a variable, and a local whose derivative would be a misleading zero. */
  private void check(Tree written, @Nullable Lineage ofValue) {
    if (written instanceof Tree.Bracketed) {
      written.children().forEach(part -> check(part, ofValue));
      return;
    }
    List<Tree.Name> roots = written instanceof Tree.Tuple ? List.of() : Targets.roots(written);
    if (roots.size() != 1) {
      throw algebra
          .at(written.span())
          .error(
              "the second argument of "
                  + name()
                  + " is a variable, part of one, or a bracket literal of those",
              "as in x, q[k] or [x; u]; give any other expression a name before f is computed from it");
    }
    Tree.Name name = roots.get(0);
    Binding binding = in.names.binding(name);
    if (binding.kind() != Binding.Kind.ARGUMENT && binding.kind() != Binding.Kind.LOCAL) {
      throw algebra
          .at(name.span())
          .error(
              name.text() + " is a global, but a variable is an argument or a local",
              "use a function, or let " + name.text() + " = " + name.text() + "; … end");
    }
    Value value = in.evaluate(name, frame);
    Items.mapMatrices(value, matrix -> requireDefinition(name, matrix), algebra.steps());
    Lineage definition = Objects.requireNonNull(frame.slot(binding).content).lineage();
    if (definition != null
        && !definition.isArgument
        && (ofValue == null || !ofValue.includes(definition, algebra.steps()))) {
      throw algebra.error(
          "the value was not computed from "
              + name.text()
              + ", so its derivative by "
              + name.text()
              + " would be a misleading zero",
          "define "
              + name.text()
              + " first and compute the value from it, or list the variables that it is made of, as in [x; u]");
    }
  }

  private Matrix requireDefinition(Tree.Name name, Matrix matrix) {
    Expr whole = matrix.whole();
    if (matrix.size() > 0 && (whole == null || !(whole.op() instanceof Op.Variable))) {
      throw algebra.error(
          name.text()
              + " was last assigned inside a run-time branch that has ended, so it is no single variable",
          "differentiate inside each branch, or choose first ("
              + name.text()
              + " = c ? a : b) and compute the value afterwards");
    }
    return matrix;
  }

  /** The variables' entries in the shape that is written, in which commas stack. */
  private Value variables(Tree written) {
    if (written instanceof Tree.Listing listing) {
      List<List<Value>> rows =
          listing.items().stream()
              .map(item -> List.<Value>of(directions(variables(item))))
              .toList();
      return Brackets.rows(algebra.at(written.span()), rows);
    } else if (written instanceof Tree.Rows rows) {
      return Brackets.rows(
          algebra.at(written.span()),
          rows.rows().stream()
              .map(
                  row ->
                      row.stream()
                          .map(this::variables)
                          .<Value>map(item -> Records.isRecord(item) ? directions(item) : item)
                          .toList())
              .toList());
    }
    return in.evaluate(written, frame);
  }

  private Matrix entries(Value value, String user) {
    return Records.isRecord(value)
        ? new RecordSlopes(algebra).column(value)
        : Conversions.matrix(algebra, value, user);
  }

  private Matrix directions(Value variables) {
    Matrix x = entries(variables, "the variable of " + name());
    if (x.dtype() == DType.BOOL) {
      throw algebra.error("cannot differentiate with respect to a Bool");
    }
    return x;
  }
}
