package dev.loopless.lang.matexpr.builtin;

import static dev.loopless.scalar.ScalarOp.ABS;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MUL;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.math.Reductions;
import dev.loopless.front.math.ScalarMath;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Cholesky;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Pairs;
import dev.loopless.lang.matexpr.value.Scaling;
import dev.loopless.lang.matexpr.value.Struct;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import dev.loopless.lang.matexpr.value.Val;
import dev.loopless.scalar.ScalarOp;
import java.util.List;
import java.util.stream.Stream;

/** Compares whole values. */
final class Comparisons {
  private Comparisons() {}

  static Matrix equal(Algebra algebra, Value a, Value b) {
    algebra.steps().take(1);
    if (isGenerator(a) || isGenerator(b)) {
      throw algebra.error("== does not compare the items of a generator", "collect them first");
    } else if (isRef(a) || isRef(b)) {
      if (isRef(a) && isRef(b)) {
        throw algebra.error("== does not compare what two Refs hold");
      }
      return Matrix.bool(false);
    } else if (a.isList() != b.isList() && isArray(a) && isArray(b)) {
      return equal(algebra, asList(algebra, a), asList(algebra, b));
    } else if (a instanceof Items x && b instanceof Items y) {
      // A vector's size equals both (n,) and (n, 1).
      List<Value> left = x.padded(y.values().size());
      List<Value> right = y.padded(x.values().size());
      Matrix all =
          Matrix.bool(
              x.isTuple() == y.isTuple()
                  && (x.isTuple() ? left.size() == right.size() : x.shape().equals(y.shape()))
                  && x.names().equals(y.names()));
      for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
        all = algebra.map(AND, all, equal(algebra, left.get(i), right.get(i)));
      }
      return all;
    } else if (a instanceof Builtin x && b instanceof Builtin y) {
      return Matrix.bool(Builtins.plainName(x).equals(Builtins.plainName(y)));
    } else if (a instanceof Pairs || b instanceof Pairs) {
      throw algebra.error("== does not compare pairs", "compare their values");
    } else if (a instanceof Struct x && x.isVector()) {
      return equal(algebra, Conversions.matrix(algebra, a, "=="), b);
    } else if (b instanceof Struct y && y.isVector()) {
      return equal(algebra, b, a);
    } else if (a instanceof Struct || b instanceof Struct) {
      if (Stream.of(a, b)
              .map(TypeName::ofValue)
              .allMatch(type -> type.builtInSupertype().family().isWithin(Family.REAL))
          && !TypeName.same(TypeName.ofValue(a), TypeName.ofValue(b))) {
        throw algebra.error("no method of == takes " + a.describe() + " and " + b.describe());
      }
      return identical(algebra, a, b);
    } else if (a instanceof Scaling x && b instanceof Scaling y) {
      return equal(algebra, x.factor(), y.factor());
    } else if (a instanceof Cholesky x && b instanceof Cholesky y) {
      return equal(algebra, x.symmetric(), y.symmetric());
    } else if (a instanceof Val x && b instanceof Val y) {
      // Val(1) and Val(1.0) are different types.
      return x.content() instanceof Matrix m
              && y.content() instanceof Matrix n
              && m.dtype() != n.dtype()
          ? Matrix.bool(false)
          : equal(algebra, x.content(), y.content());
    } else if (a instanceof TypeName x && b instanceof TypeName y) {
      return Matrix.bool(TypeEquality.holds(algebra, x, y));
    } else if (!isNumeric(a) || !isNumeric(b)) {
      return Matrix.bool(a.equals(b));
    } else if (a instanceof Scaling ? !isArray(b) : b instanceof Scaling && !isArray(a)) {
      return Matrix.bool(false);
    }
    Matrix x = sizedLike(algebra, a, b);
    Matrix y = sizedLike(algebra, b, a);
    return x.shape().equals(y.shape())
        ? Reductions.fold(algebra, AND, algebra.soundness().compare(CMPEQ, x, y), Matrix.bool(true))
        : Matrix.bool(false);
  }

  /** Julia's {@code ===}: the same object if it is mutable, else the same type and bits. */
  static Matrix identical(Algebra algebra, Value a, Value b) {
    algebra.steps().take(1);
    if (a.getClass() != b.getClass()) {
      return Matrix.bool(false);
    } else if (!a.aliasing().claims().isEmpty() || !b.aliasing().claims().isEmpty()) {
      return Matrix.bool(isSameObject(algebra, a, b));
    } else if (a instanceof Matrix x && b instanceof Matrix y) {
      return x.dtype() != y.dtype() ? Matrix.bool(false) : sameNumber(algebra, x, y);
    } else if (a instanceof Struct x && b instanceof Struct y) {
      return TypeName.same(x.type(), y.type())
          ? identical(algebra, x.fields(), y.fields())
          : Matrix.bool(false);
    } else if (a instanceof Items x && b instanceof Items y) {
      Matrix all = Matrix.bool(x.names().equals(y.names()) && x.shape().equals(y.shape()));
      for (int i = 0; i < Math.min(x.values().size(), y.values().size()); i++) {
        all = algebra.map(AND, all, identical(algebra, x.values().get(i), y.values().get(i)));
      }
      return all;
    }
    return equal(algebra, a, b);
  }

  private static boolean isSameObject(Algebra algebra, Value a, Value b) {
    List<Aliasing.Claim> x = a.aliasing().claims();
    List<Aliasing.Claim> y = b.aliasing().claims();
    if (x.isEmpty() || y.isEmpty()) {
      return false;
    } else if (a instanceof Struct && x.size() == 1 && y.size() == 1) {
      return x.get(0).storage().equals(y.get(0).storage());
    } else if (a.aliasing().isSameArray(b.aliasing())) {
      return true;
    }
    throw algebra.error(
        "whether these are the same object is not known: Julia compares static arrays by their entries, and others by identity",
        "compare the arrays or the fields with ==");
  }

  /** NaN is itself, and the two zeros differ. */
  static Matrix sameNumber(Algebra algebra, Matrix x, Matrix y) {
    Matrix equal = algebra.map(CMPEQ, x, y);
    if (!algebra.common(List.of(x, y)).isFloat()) {
      return equal;
    }
    Matrix one = algebra.real(1);
    Matrix signs =
        algebra.map(
            CMPEQ, ScalarMath.copysign(algebra, one, x), ScalarMath.copysign(algebra, one, y));
    Matrix either = algebra.map(OR, algebra.map(CMPEQ, x, x), algebra.map(CMPEQ, y, y));
    return algebra.map(OR, algebra.map(AND, equal, signs), algebra.map(ScalarOp.NOT, either));
  }

  static boolean isRef(Value value) {
    return value instanceof Items items && items.kind() == Items.Kind.REF;
  }

  private static boolean isGenerator(Value value) {
    return value instanceof Items items && items.kind() == Items.Kind.GENERATOR;
  }

  private static boolean isArray(Value value) {
    return value instanceof Matrix matrix
        ? matrix.isArray() || !matrix.isScalar()
        : value instanceof Value.Range || value.isList();
  }

  private static Items asList(Algebra algebra, Value array) {
    return Items.of(Items.Kind.LIST, array.items(algebra), Conversions.shapeOf(algebra, array));
  }

  private static boolean isNumeric(Value value) {
    return value instanceof Matrix || value instanceof Value.Range || value instanceof Scaling;
  }

  private static Matrix sizedLike(Algebra algebra, Value value, Value other) {
    if (value instanceof Scaling scaling) {
      int n =
          other instanceof Scaling
              ? 1
              : Conversions.matrix(algebra, other, "a comparison").shape().rows();
      return algebra.diagonal(algebra.shape(n, n), scaling.factor());
    }
    return Conversions.matrix(algebra, value, "a comparison");
  }

  static Matrix approximately(Invocation call) {
    Algebra algebra = call.algebra();
    Matrix x = sizedLike(algebra, call.get(0), call.get(1));
    Matrix y = sizedLike(algebra, call.get(1), call.get(0));
    if (!x.shape().equals(y.shape())) {
      throw algebra.error("cannot compare " + x.describe() + " with " + y.describe());
    }
    Matrix zero = algebra.real(0);
    Matrix atol = Conversions.scalar(algebra, call.keywords().getOrDefault("atol", zero), "atol");
    boolean exact = !algebra.common(List.of(x, y)).isFloat();
    Matrix usual = exact ? zero : algebra.real(Math.sqrt(ScalarMath.epsilon(algebra)));
    Value byDefault = algebra.map(WHERE, algebra.map(CMPLT, zero, atol), zero, usual);
    Matrix rtol =
        Conversions.scalar(algebra, call.keywords().getOrDefault("rtol", byDefault), "rtol");
    Matrix distance = size(algebra, algebra.map(SUB, x, y));
    Matrix larger = algebra.map(MAX, size(algebra, x), size(algebra, y));
    Matrix near =
        algebra.map(CMPLE, distance, algebra.map(MAX, atol, algebra.map(MUL, rtol, larger)));
    return algebra.map(
        OR, equal(algebra, x, y), algebra.map(AND, ScalarMath.isFinite(algebra, distance), near));
  }

  private static Matrix size(Algebra algebra, Matrix x) {
    return x.isScalar() ? algebra.map(ABS, x) : Reductions.norm(algebra, x);
  }
}
