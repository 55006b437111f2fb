package dev.loopless.lang.matlab.value;

import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.NOT;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.IntegerRanges;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.source.DiagnosticException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One of several values of different forms, as run time decides: {@code []} or a vector, one text
 * or another, a number or no value at all. Whatever uses it is elaborated {@linkplain
 * MatlabContext#split once for each}.
 *
 * @param tests one fewer than the values. The first that holds picks its value, and else it is the
 *     last.
 */
public record Alternatives(List<Matrix> tests, List<Datum> values) implements Datum {
  /** More than these are a conflict. */
  public static final int MOST = 16;

  /** A value, and the whole condition under which it is the one. */
  public record Case(Matrix condition, Datum value) {}

  /** The cases of any value. Exactly one holds. */
  public static List<Case> cases(Algebra algebra, Datum datum) {
    Matrix remains = Matrix.bool(true);
    if (!(datum instanceof Alternatives several)) {
      return List.of(new Case(remains, datum));
    }
    List<Case> cases = new ArrayList<>();
    for (Matrix test : several.tests) {
      cases.add(new Case(both(algebra, remains, test), several.values.get(cases.size())));
      remains = both(algebra, remains, algebra.map(NOT, test));
    }
    cases.add(new Case(remains, several.values.get(cases.size())));
    return cases;
  }

  static Matrix both(Algebra algebra, Matrix a, Matrix b) {
    return !a.isConstant() ? algebra.map(AND, a, b) : a.cell(0).bits() != 0 ? b : a;
  }

  /** The value of whichever case holds. Their forms differ. */
  public static Datum of(List<Case> cases) {
    return cases.size() == 1
        ? cases.get(0).value
        : new Alternatives(
            cases.subList(0, cases.size() - 1).stream().map(Case::condition).toList(),
            cases.stream().map(Case::value).toList());
  }

  /** The cases of a value that some facts leave possible. If they leave none, nothing matters. */
  static List<Case> possible(Algebra algebra, Datum datum, List<IntegerRanges.Fact> facts) {
    List<Case> all = cases(algebra, datum);
    if (all.size() == 1) {
      return all;
    }
    Possibility given = new Possibility(algebra, facts);
    List<Case> left = all.stream().filter(each -> given.allows(each.condition)).toList();
    return left.isEmpty() ? all.subList(0, 1) : left;
  }

  @SuppressWarnings("ReferenceEquality") // Most items of two containers are the very same.
  static @Nullable Value merge(Datum a, Datum b, Algebra algebra, BinaryOperator<Value> choose) {
    if (a == b) {
      return a;
    } else if (a.hasFormOf(b)) {
      return plainBeside(a, b, algebra).mergedAlike(plainBeside(b, a, algebra), choose);
    }
    Matrix never = Matrix.bool(false);
    Matrix condition = (Matrix) choose.apply(Matrix.bool(true), never);
    List<Case> others =
        new ArrayList<>(possible(algebra, b, List.of(new IntegerRanges.Fact(condition, false))));
    List<Case> merged = new ArrayList<>();
    for (Case own : possible(algebra, a, List.of(new IntegerRanges.Fact(condition, true)))) {
      Case other = withFormOf(own.value, others);
      others.remove(other);
      Value value = other == null ? own.value : choose.apply(own.value, other.value);
      if (!(value instanceof Datum datum)) {
        return value;
      }
      merged.add(
          new Case(
              (Matrix) choose.apply(own.condition, other == null ? never : other.condition),
              datum));
    }
    others.forEach(
        other -> merged.add(new Case((Matrix) choose.apply(never, other.condition), other.value)));
    return merged.size() > MOST ? null : of(merged);
  }

  /** Known numbers that meet constants become constants, so that equal ones need no choice. */
  private static Datum plainBeside(Datum value, Datum other, Algebra algebra) {
    return value instanceof Numbers numbers && ((Numbers) other).data().isConstant()
        ? numbers.with(algebra.plain(numbers.data()))
        : value;
  }

  private static @Nullable Case withFormOf(Datum model, List<Case> cases) {
    return cases.stream().filter(each -> model.hasFormOf(each.value)).findFirst().orElse(null);
  }

  /** The part of a value that has a model's form. Any other case is known to be impossible. */
  public static Datum inFormOf(Datum model, Datum value) {
    return value instanceof Alternatives several
        ? several.values.stream().filter(model::hasFormOf).findFirst().orElseThrow()
        : value;
  }

  @Override
  public Value fitted(Value merged, Algebra algebra) {
    List<Case> given = cases(algebra, (Datum) merged);
    List<Case> laid = new ArrayList<>();
    for (Datum model : values) {
      Case own = withFormOf(model, given);
      laid.add(
          own == null
              ? new Case(Matrix.bool(false), (Datum) zeroed(algebra, model))
              : new Case(own.condition, (Datum) model.fitted(own.value, algebra)));
    }
    return of(laid);
  }

  private static Value zeroed(Algebra algebra, Value value) {
    return value instanceof Matrix matrix
        ? algebra.zeros(matrix.dtype(), matrix.shape())
        : value.mapParts(part -> zeroed(algebra, part));
  }

  @Override
  public boolean hasFormOf(Datum other) {
    return false;
  }

  @Override
  public Value mapParts(UnaryOperator<Value> change) {
    return new Alternatives(
        tests.stream().map(test -> (Matrix) change.apply(test)).toList(),
        values.stream().map(value -> (Datum) change.apply(value)).toList());
  }

  @Override
  public boolean isUndecided() {
    return true;
  }

  @Override
  public Dims dims() {
    return shared(Datum::dims);
  }

  @Override
  public String className() {
    return shared(Datum::className);
  }

  /**
   * What all the values have alike, for work that looks into a container without splitting its
   * items.
   */
  private <T> T shared(Function<Datum, T> property) {
    if (values.stream().map(property).distinct().count() > 1) {
      throw undecided(tests.get(0), this);
    }
    return property.apply(values.get(0));
  }

  static DiagnosticException undecided(Matrix cause, Datum value) {
    return new DiagnosticException(
        cause.cell(0) instanceof Cell.Entry entry ? entry.source().origin() : null,
        "this makes a value "
            + value.describe()
            + ", which is then used where it needs one size and class");
  }

  @Override
  public String describe() {
    return values.stream()
            .limit(3)
            .map(Datum::describe)
            .distinct()
            .collect(Collectors.joining(" or "))
        + (values.size() > 3 ? " or others" : "");
  }
}
