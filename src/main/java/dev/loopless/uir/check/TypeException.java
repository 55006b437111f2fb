package dev.loopless.uir.check;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.Span;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** An op does not accept its operands. */
public final class TypeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Stands for an operand when no single one is at fault. */
  static final int STATEMENT = -1;

  private final int operand;

  private final @Nullable String help;

  TypeException(int operand, String reason, @Nullable String help) {
    super(reason, null, false, false);
    this.operand = operand;

    this.help = help;
  }

  /** The position of the operand at fault, if there is one. */
  public OptionalInt operand() {
    return operand == STATEMENT ? OptionalInt.empty() : OptionalInt.of(operand);
  }

  public Diagnostic at(@Nullable Span span) {
    Diagnostic error = Diagnostic.error(span, String.valueOf(getMessage()));
    return help == null ? error : error.withHelp(help);
  }
}
