package dev.loopless.structure;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Op;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Makes each proof of symmetry explicit by mirroring the upper triangle. The result is then exactly
 * symmetric, and nothing needs the lower triangle, so it is never computed.
 */
final class Triangles {
  private final Facts facts;
  private final Consumer<MatrixRule> fired;
  private final Set<Expr> readWhole = new HashSet<>();
  private final ExprMemo<Expr> rewritten = new ExprMemo<>(ExprMemo.keepingNames(this::rewrite));

  Triangles(Facts facts, Consumer<MatrixRule> fired) {
    this.facts = facts;
    this.fired = fired;
  }

  List<Expr> apply(List<Expr> results) {
    readWhole.addAll(results);
    for (Expr user : Expr.reachable(results)) {
      // A symmetric sum or multiple is mirrored itself, and reads one triangle of its operands.
      if (!(user.op() instanceof Op.Elementwise && facts.symmetry().holds(user))) {
        readWhole.addAll(user.operands());
      }
    }
    return rewritten.of(results);
  }

  private Expr rewrite(Expr expr) {
    Expr rebuilt = facts.graph().rebuild(expr, rewritten.of(expr.operands()));
    if (expr.operands().isEmpty()
        || !readWhole.contains(expr)
        || !facts.symmetry().holds(expr)
        || rebuilt.isMirrored()) {
      return rebuilt;
    }
    fired.accept(MatrixRule.ONE_TRIANGLE);
    return facts.graph().symmetric(rebuilt);
  }
}
