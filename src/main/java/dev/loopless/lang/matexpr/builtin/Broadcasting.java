package dev.loopless.lang.matexpr.builtin;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Scaling;
import dev.loopless.matrix.Shape;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** What a dot does to a call: {@code f.(x, y)} and {@code x .+ y}. */
public final class Broadcasting {
  private Broadcasting() {}

  public static Value apply(Value function, Invocation call) {
    Algebra algebra = call.algebra();
    if (function instanceof Builtin builtin
        && builtin.entrywise() != null
        && call.keywords().isEmpty()
        && call.arguments().stream().allMatch(Broadcasting::isNumeric)) {
      call.check(builtin);
      Matrix[] operands =
          IntStream.range(0, call.count()).mapToObj(call::matrix).toArray(Matrix[]::new);
      Matrix result = builtin.entrywise().apply(algebra, operands);
      // A result that ignores an operand, as x .^ 0 does, still takes its shape.
      Shape shape = shape(call);
      if (!result.shape().equals(shape)) {
        Shape small = result.shape();
        return algebra.pick(shape, result, at -> small.broadcastEntry(shape, at));
      }
      return Arrays.stream(operands).anyMatch(Matrix::isArray) ? result.newArray() : result;
    }
    return oneByOne(function, call);
  }

  private static boolean isNumeric(Value value) {
    return value instanceof Matrix || value instanceof Value.Range;
  }

  private static boolean isCollection(Value value) {
    return value instanceof Matrix matrix
        ? matrix.isArray()
        : isNumeric(value) || value instanceof Items;
  }

  private static Shape shapeOf(Invocation call, Value value) {
    if (value instanceof Scaling) {
      throw call.algebra().error("I has no size to broadcast over", "give it one with I(n)");
    }
    return isCollection(value) ? Conversions.shapeOf(call.algebra(), value) : Shape.SCALAR;
  }

  private static Shape shape(Invocation call) {
    Shape shape = Shape.SCALAR;
    for (Value argument : call.arguments()) {
      shape = call.algebra().broadcast(shape, shapeOf(call, argument));
    }
    return shape;
  }

  private static Value oneByOne(Value function, Invocation call) {
    Algebra algebra = call.algebra();
    Span place = algebra.steps().place();
    Shape shape = shape(call);
    List<List<Value>> columns =
        call.arguments().stream()
            .map(value -> isCollection(value) ? value.items(algebra) : List.of(value))
            .toList();
    List<Value> results = new ArrayList<>();
    for (int at = 0; at < shape.size(); at++) {
      List<Value> arguments = new ArrayList<>();
      for (int i = 0; i < call.count(); i++) {
        arguments.add(columns.get(i).get(shapeOf(call, call.get(i)).broadcastEntry(shape, at)));
      }
      results.add(call.caller().call(function, arguments, call.keywords()));
    }
    List<Value> collections =
        call.arguments().stream()
            .filter(value -> isCollection(value) && !Comparisons.isRef(value))
            .toList();
    if (collections.isEmpty()) {
      return results.get(0);
    }
    return collections.stream().allMatch(Value::isTuple)
        ? Items.tuple(results)
        : Conversions.collect(algebra.at(place), results, shape);
  }
}
