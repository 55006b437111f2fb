package dev.loopless.structure;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Graph;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Applies the rules that look at one expression, operands first, until none applies. That ends
 * because each rule removes arithmetic, or failing that removes a transpose or a level of
 * gathering.
 */
final class LocalRules {
  private interface Rewrite {
    @Nullable Expr apply(Expr expr);
  }

  private record Row(MatrixRule rule, Rewrite rewrite) {}

  private final Graph graph;
  private final Consumer<MatrixRule> fired;
  private final ArithmeticRules arithmetic;
  private final List<Row> table;
  private final ExprMemo<Expr> simplified = new ExprMemo<>(this::simplify);

  LocalRules(Facts facts, Consumer<MatrixRule> fired) {
    this.graph = facts.graph();
    this.fired = fired;
    arithmetic = new ArithmeticRules(facts);
    LayoutRules layout = new LayoutRules(facts);
    ProductRules products = new ProductRules(facts);
    table =
        List.of(
            new Row(MatrixRule.ALL_ABSENT, arithmetic::allAbsent),
            // Before folding, which would turn a chosen structural zero into a number.
            new Row(MatrixRule.KNOWN_CHOICE, arithmetic::knownChoice),
            new Row(MatrixRule.FOLD_CONSTANTS, arithmetic::foldConstants),
            new Row(MatrixRule.ADD_ZERO, arithmetic::addZero),
            new Row(MatrixRule.CANCEL, arithmetic::cancel),
            new Row(MatrixRule.TIMES_ONE, arithmetic::timesOne),
            new Row(MatrixRule.FOLD_NEGATION, arithmetic::foldNegation),
            new Row(MatrixRule.SMALL_POWER, arithmetic::smallPower),
            new Row(MatrixRule.FUSE_GATHERS, layout::fuseGathers),
            new Row(MatrixRule.TRANSPOSE_TWICE, layout::transposeTwice),
            new Row(MatrixRule.TRANSPOSE_SYMMETRIC, layout::transposeSymmetric),
            new Row(MatrixRule.ALREADY_SYMMETRIC, layout::alreadySymmetric),
            new Row(MatrixRule.TIMES_IDENTITY, products::timesIdentity),
            new Row(MatrixRule.SELECT_ENTRIES, products::selectEntries),
            new Row(MatrixRule.SUM_ENTRIES, products::sumEntries),
            new Row(MatrixRule.TRANSPOSE_PRODUCT, products::transposeProduct));
  }

  List<Expr> apply(List<Expr> results) {
    return simplified.of(results).stream().map(arithmetic::rounded).toList();
  }

  private Expr simplify(Expr expr) {
    Expr rebuilt = graph.rebuild(expr, simplified.of(expr.operands()));
    if (!rebuilt.equals(expr)) {
      return simplified.of(rebuilt);
    }
    for (Row row : table) {
      Expr better = row.rewrite.apply(expr);
      if (better != null && !better.equals(expr)) {
        fired.accept(row.rule);
        return simplified.of(better);
      }
    }
    return expr;
  }
}
