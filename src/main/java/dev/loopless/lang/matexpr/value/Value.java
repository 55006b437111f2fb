package dev.loopless.lang.matexpr.value;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import java.util.List;

/**
 * What an expression stands for at compile time. Only a {@link Matrix} can depend on a kernel's
 * inputs; everything else is taken apart before any code is made.
 */
public sealed interface Value
    permits Matrix,
        Items,
        TypeName,
        Value.Range,
        Value.Scaling,
        Value.Cholesky,
        Value.Callable,
        Value.Word,
        Value.Val,
        Value.Unit,
        Value.Conflict {

  /** In words, for messages: "a 2×3 matrix". */
  String describe();

  /** {@code count} integers from {@code first}. */
  record Range(long first, long step, long count) implements Value {
    public long get(long index) {
      return first + index * step;
    }

    @Override
    public String describe() {
      return "a range";
    }
  }

  /** A scalar times {@code I}, which takes its size from what it meets. */
  record Scaling(Matrix factor) implements Value {
    @Override
    public String describe() {
      return "I, which has no size of its own";
    }
  }

  /** The factorization of a symmetric matrix, which is not computed until it is used. */
  record Cholesky(Matrix symmetric) implements Value {
    @Override
    public String describe() {
      return "a " + symmetric.shape() + " Cholesky factorization";
    }
  }

  /** A built-in or a user's function. */
  non-sealed interface Callable extends Value {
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

  /** {@code Val(n)}, which serves wherever {@code n} does but is not equal to it. */
  record Val(Value content) implements Value {
    @Override
    public String describe() {
      return "a Val";
    }
  }

  /** The values that are one of a kind. */
  enum Unit implements Value {
    NOTHING("nothing"),
    COLON("a colon"),
    UNDEF("undef");

    private final String words;

    Unit(String words) {
      this.words = words;
    }

    @Override
    public String describe() {
      return words;
    }
  }

  /**
   * Stands where no value is honest, and is refused if it is ever used.
   *
   * @param reasons empty if the cause has been reported already
   */
  record Conflict(List<Diagnostic> reasons) implements Value {
    public static final Conflict REPORTED = new Conflict(List.of());

    public DiagnosticException refusal() {
      return new DiagnosticException(reasons);
    }

    @Override
    public String describe() {
      return "no single value";
    }
  }
}
