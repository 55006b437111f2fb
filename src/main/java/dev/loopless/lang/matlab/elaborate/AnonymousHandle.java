package dev.loopless.lang.matlab.elaborate;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matlab.resolve.Scope;
import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.lang.matlab.value.Alternatives;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.FunctionHandle;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;

/**
 * {@code @(x) …}.
 *
 * @param captured what the scope's {@linkplain Scope#captures captures} held when it was made
 * @param home where it was made, for the nested functions that it calls
 */
record AnonymousHandle(Expression.Lambda syntax, Scope scope, List<Datum> captured, Workspace home)
    implements FunctionHandle {
  boolean hasVarargin() {
    return !syntax.inputs().isEmpty()
        && syntax.inputs().get(syntax.inputs().size() - 1).text().equals("varargin");
  }

  @Override
  public String spelling() {
    return syntax.span().text();
  }

  @Override
  public int inputs() {
    return (hasVarargin() ? -1 : 1) * syntax.inputs().size();
  }

  @Override
  public int outputs() {
    return -1;
  }

  @Override
  public boolean hasFormOf(Datum other) {
    return other instanceof AnonymousHandle that
        && scope.equals(that.scope)
        && (home.equals(that.home)
            || home.function()
                .filter(each -> each.parent() != null || !each.nested().isEmpty())
                .isEmpty());
  }

  @Override
  public Value mergedAlike(Datum other, BinaryOperator<Value> choose) {
    return with(
        choose.apply(
            Container.cells(captured), Container.cells(((AnonymousHandle) other).captured)));
  }

  @Override
  public Value mapParts(UnaryOperator<Value> change) {
    return with(Container.cells(captured).mapParts(change));
  }

  @Override
  public Value fitted(Value merged, Algebra algebra) {
    AnonymousHandle own = (AnonymousHandle) Alternatives.inFormOf(this, (Datum) merged);
    return with(Container.cells(captured).fitted(Container.cells(own.captured), algebra));
  }

  private Value with(Value cells) {
    return cells instanceof Container values
        ? new AnonymousHandle(syntax, scope, values.items(), home)
        : cells;
  }
}
