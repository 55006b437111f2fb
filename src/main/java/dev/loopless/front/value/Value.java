package dev.loopless.front.value;

import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What an expression stands for at compile time. Only a {@link Matrix} can depend on a kernel's
 * inputs; everything else is taken apart before any code is made. A language adds its own kinds,
 * and the methods here are all that shared code asks of them.
 */
public interface Value {
  /** In words, for messages: "a 2×3 matrix". */
  String describe();

  /** The arrays in memory that it stands for. */
  default Aliasing aliasing() {
    return Aliasing.NONE;
  }

  /** The same value, standing for other arrays in memory. */
  default Value shared(Aliasing other) {
    return this;
  }

  default boolean isTuple() {
    return false;
  }

  /**
   * Whether it holds other values by reference, as a tuple does. {@link #mapParts} reaches them.
   */
  default boolean holdsValues() {
    return false;
  }

  default boolean isList() {
    return false;
  }

  /** Itself, unless it is a {@link Conflict}, which is refused. */
  default Value usable() {
    return this;
  }

  /** The matrix that it serves as where numbers are needed, if any. */
  default @Nullable Matrix numbers(Algebra algebra) {
    return null;
  }

  /** What a loop over it goes through. */
  default List<Value> items(Algebra algebra) {
    throw algebra.error("cannot go through the items of " + describe());
  }

  /** The same kind of value, with each value directly inside it replaced. */
  default Value mapParts(UnaryOperator<Value> change) {
    return this;
  }

  /**
   * The value that is this one or the other, as a run-time condition decides; null if there is
   * none.
   *
   * @param choose decides by that condition between a part of this and a part of the other
   */
  default @Nullable Value mergedWith(Value other, Algebra algebra, BinaryOperator<Value> choose) {
    return equals(other) ? this : null;
  }

  /**
   * A value that has been {@linkplain #mergedWith merged} into this one, with its parts laid out as
   * this one's are.
   */
  default Value fitted(Value merged, Algebra algebra) {
    return merged;
  }

  /** {@code count} integers from {@code first}. */
  record Range(long first, long step, long count) implements Value {
    /** The integers up to {@code last}, by a step that is not zero. */
    public static Range between(long first, long step, long last) {
      BigDecimal span = BigDecimal.valueOf(last).subtract(BigDecimal.valueOf(first));
      BigDecimal steps = span.divide(BigDecimal.valueOf(step), 0, RoundingMode.FLOOR);
      long count =
          steps.signum() < 0
              ? 0
              : steps.min(BigDecimal.valueOf(Long.MAX_VALUE - 1)).longValue() + 1;
      return new Range(first, step, count);
    }

    public long get(long index) {
      return first + index * step;
    }

    @Override
    public Matrix numbers(Algebra algebra) {
      return algebra
          .table(algebra.shape(count, 1), DType.I64, at -> new Cell.Constant(get(at)))
          .newArray();
    }

    @Override
    public List<Value> items(Algebra algebra) {
      return numbers(algebra).items(algebra);
    }

    @Override
    public String describe() {
      return "a range";
    }
  }

  /** A built-in or a user's function. */
  interface Callable extends Value {
    /** Whether it keeps the names around its definition alive. */
    default boolean capturesNames() {
      return false;
    }

    @Override
    default String describe() {
      return "a function";
    }
  }

  /** A string or a symbol, which only selects options and words errors. */
  record Word(String text, boolean isSymbol) implements Value {
    @Override
    public String describe() {
      return isSymbol ? "the symbol :" + text : "a string";
    }
  }

  /** The values that are one of a kind. */
  enum Singleton implements Value {
    NOTHING("nothing"),
    COLON("a colon"),
    UNDEF("undef");

    private final String words;

    Singleton(String words) {
      this.words = words;
    }

    @Override
    public String describe() {
      return words;
    }
  }

  /**
   * Stands for a value that could not be made, such as a choice between two shapes. It is an error
   * only if it is used.
   *
   * @param reasons empty if the cause has been reported already
   */
  record Conflict(List<Diagnostic> reasons) implements Value {
    public static final Conflict REPORTED = new Conflict(List.of());

    public DiagnosticException refusal() {
      return new DiagnosticException(reasons);
    }

    @Override
    public Value usable() {
      throw refusal();
    }

    @Override
    public String describe() {
      return "no single value";
    }
  }
}
