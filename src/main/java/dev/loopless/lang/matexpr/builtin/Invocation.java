package dev.loopless.lang.matexpr.builtin;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.source.DiagnosticException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One call of a built-in: its arguments, and the means to check and use them. */
public record Invocation(
    Algebra algebra,
    Caller caller,
    String name,
    List<Value> arguments,
    Map<String, Value> keywords) {

  /** What a built-in can ask of the program around it. */
  public interface Caller {
    /** Calls any function. */
    Value call(Value function, List<Value> arguments, Map<String, Value> keywords);

    /** Does {@code target[indices...] = value}. The index of a struct is the symbol of a field. */
    void assign(Value target, List<Value> indices, Value value);

    /** Gives a vector or a list other items, of any number. */
    void resize(Value vector, Value items);
  }

  /** Functions that Julia also defines for a square matrix, as a power series. */
  private static final Set<String> MATRIX_FUNCTIONS =
      Set.of("sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "sincos");

  /** Checks the arguments against a row's signature and elaborates it. */
  public Value of(Builtin builtin) {
    check(builtin);
    return builtin.elaboration().apply(this);
  }

  void check(Builtin builtin) {
    Builtin.Arity arity = builtin.arity();
    if (count() < arity.least() || count() > arity.most()) {
      String given = count() + (count() == 1 ? " argument" : " arguments");
      String message = name + " cannot take " + given + ": it is called as " + builtin.signature();
      throw count() == 1 && (name.equals("min") || name.equals("max"))
          ? algebra.error(message, "write " + name + "imum(v) for the entries of an array")
          : algebra.error(message);
    }
    for (String keyword : keywords.keySet()) {
      if (!arity.keywords().contains(keyword)) {
        throw algebra.error(
            "the keyword "
                + keyword
                + " is not supported: "
                + name
                + " is called as "
                + builtin.signature());
      }
    }
  }

  int count() {
    return arguments.size();
  }

  Value get(int index) {
    return arguments.get(index);
  }

  List<Value> from(int index) {
    return arguments.subList(index, count());
  }

  /** A call of the same name with only the last argument. */
  Invocation onLast() {
    return new Invocation(algebra, caller, name, from(count() - 1), Map.of());
  }

  Matrix matrix(int index) {
    return Conversions.matrix(algebra, get(index), name);
  }

  Matrix square(int index) {
    Matrix matrix = matrix(index);
    if (!matrix.shape().isSquare()) {
      throw algebra.error(name + " needs a square matrix, but this is " + matrix.describe());
    }
    return matrix;
  }

  long integer(int index, String role) {
    return Conversions.integer(algebra, get(index), role);
  }

  List<Value> items(int index) {
    return get(index).items(algebra);
  }

  /** All arguments, for a function that takes matrices only with a dot. */
  Matrix[] scalars() {
    Matrix[] scalars = new Matrix[count()];
    for (int i = 0; i < scalars.length; i++) {
      scalars[i] = matrix(i);
      if (!scalars[i].isScalar()) {
        throw needsDot(scalars[i]);
      }
    }
    return scalars;
  }

  private DiagnosticException needsDot(Matrix matrix) {
    String dotted = Character.isLetter(name.charAt(0)) ? name + ".(A)" : "." + name;
    String help = "write " + dotted + " to work entry by entry";
    if (matrix.shape().isSquare() && MATRIX_FUNCTIONS.contains(name)) {
      return algebra.error(
          name
              + "(A) is the matrix function "
              + name
              + ", which is not supported and is not "
              + dotted,
          help);
    }
    return algebra.error(name + " takes scalars, but this is " + matrix.describe(), help);
  }

  Value call(Value function, Value... values) {
    return caller.call(function, List.of(values), Map.of());
  }

  /** Applies another built-in. */
  Value call(String builtin, Value... values) {
    return call(Builtins.get(builtin), values);
  }
}
