package dev.loopless.matrix.print;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Failure;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.ScalarOp;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A kernel's status as statements of the form {@code condition && error("…")}.
 *
 * @param checks the outer choices of the status, in the order in which they are made
 * @param rest the status once none of those fails, unless that is plainly 0
 */
record FailureStatements(List<Check> checks, @Nullable Expr rest, List<Failure> failures) {
  static final FailureStatements NONE = new FailureStatements(List.of(), null, List.of());

  /** A failure, and the condition that brings it about. */
  record Check(Expr condition, Failure failure) {}

  static FailureStatements of(Expr code, List<Failure> failures) {
    List<Check> checks = new ArrayList<>();
    Expr rest = code;
    while (rest.is(ScalarOp.WHERE) && known(rest.operand(1)) > 0) {
      checks.add(new Check(rest.operand(0), failures.get(known(rest.operand(1)) - 1)));
      rest = rest.operand(2);
    }
    return new FailureStatements(checks, known(rest) == 0 ? null : rest, failures);
  }

  /** The value of a constant status, else -1. */
  private static int known(Expr code) {
    return code.op() instanceof Op.Constant constant ? (int) constant.values().get(0) : -1;
  }

  /** The expressions that the statements mention. */
  List<Expr> needs() {
    return Stream.concat(checks.stream().map(Check::condition), Stream.ofNullable(rest)).toList();
  }

  List<String> print(Bindings bindings) {
    List<String> lines = new ArrayList<>();
    checks.forEach(check -> lines.add(statement(bindings.text(check.condition), check.failure)));
    for (int code = 1; rest != null && code <= failures.size(); code++) {
      Text holds =
          bindings.text(rest).infix("==", Text.Level.COMPARISON, Text.number(rest.dtype(), code));
      lines.add(statement(holds, failures.get(code - 1)));
    }
    return lines;
  }

  private static String statement(Text condition, Failure failure) {
    String message =
        failure.message().replaceAll("[\"$\\\\]", "\\\\$0").replaceAll("\\s*\\R\\s*", " ");
    return condition + " && error(\"" + message + "\")";
  }
}
