package dev.loopless.structure;

import dev.loopless.matrix.AlgebraVisitor;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Applies the rules for each kind of node, operands first, until none applies. That ends because
 * each rule removes arithmetic, or failing that a transpose or a level of gathering.
 */
final class LocalRules implements AlgebraVisitor<List<LocalRules.Row>> {
  /** A rule, and the method that gives its result, or null where it does not apply. */
  record Row(MatrixRule rule, Function<Expr, @Nullable Expr> rewrite) {}

  private final Graph graph;
  private final Facts facts;
  private final Specializer specializer;
  private final Consumer<MatrixRule> fired;
  private final ArithmeticRules arithmetic;
  private final LayoutRules layout;
  private final ProductRules products;
  private final List<Row> forAnyNode;
  private final ExprMemo<Expr> simplified = new ExprMemo<>(ExprMemo.keepingNames(this::simplify));

  LocalRules(Facts facts, Consumer<MatrixRule> fired, Specializer specializer) {
    this.facts = facts;
    this.specializer = specializer;
    this.graph = facts.graph();
    this.fired = fired;
    arithmetic = new ArithmeticRules(facts);
    layout = new LayoutRules(facts);
    products = new ProductRules(facts);
    forAnyNode =
        List.of(
            new Row(MatrixRule.ALL_ABSENT, arithmetic::allAbsent),
            // Before folding, which would turn a chosen structural zero into a number.
            new Row(MatrixRule.KNOWN_CHOICE, arithmetic::knownChoice),
            new Row(MatrixRule.FOLD_CONSTANTS, arithmetic::foldConstants));
  }

  List<Expr> apply(List<Expr> results) {
    return simplified.of(results).stream().map(arithmetic::rounded).toList();
  }

  private Expr simplify(Expr expr) {
    Expr rebuilt = graph.rebuild(expr, simplified.of(expr.operands()));
    if (!rebuilt.equals(expr)) {
      return simplified.of(rebuilt);
    }
    if (expr.op() instanceof Op.Call call) {
      Expr special = specializer.call(expr, call, facts);
      return special.equals(expr) ? expr : simplified.of(special);
    }
    for (List<Row> rows : List.of(forAnyNode, expr.accept(this))) {
      for (Row row : rows) {
        Expr better = row.rewrite.apply(expr);
        if (better != null && !better.equals(expr)) {
          fired.accept(row.rule);
          return simplified.of(better);
        }
      }
    }
    return expr;
  }

  @Override
  public List<Row> opaque(Expr expr) {
    return List.of();
  }

  @Override
  public List<Row> directions(Expr expr, Op.Directions op) {
    return List.of();
  }

  @Override
  public List<Row> gather(Expr expr, Op.Gather op) {
    return List.of(
        new Row(MatrixRule.FUSE_GATHERS, layout::fuseGathers),
        new Row(MatrixRule.ALREADY_SYMMETRIC, layout::alreadySymmetric));
  }

  @Override
  public List<Row> transpose(Expr expr, Op.Transpose op) {
    return List.of(
        new Row(MatrixRule.TRANSPOSE_TWICE, layout::transposeTwice),
        new Row(MatrixRule.TRANSPOSE_SYMMETRIC, layout::transposeSymmetric),
        new Row(MatrixRule.TRANSPOSE_PRODUCT, products::transposeProduct));
  }

  @Override
  public List<Row> elementwise(Expr expr, Op.Elementwise op) {
    return List.of(
        new Row(MatrixRule.ADD_ZERO, arithmetic::addZero),
        new Row(MatrixRule.CANCEL, arithmetic::cancel),
        new Row(MatrixRule.TIMES_ONE, arithmetic::timesOne),
        new Row(MatrixRule.FOLD_NEGATION, arithmetic::foldNegation),
        new Row(MatrixRule.SMALL_POWER, arithmetic::smallPower));
  }

  @Override
  public List<Row> cast(Expr expr, Op.Cast op) {
    return List.of();
  }

  @Override
  public List<Row> product(Expr expr, Op.Product op) {
    return List.of(
        new Row(MatrixRule.TIMES_IDENTITY, products::timesIdentity),
        new Row(MatrixRule.SELECT_ENTRIES, products::selectEntries),
        new Row(MatrixRule.SUM_ENTRIES, products::sumEntries));
  }

  @Override
  public List<Row> solve(Expr expr, Op.Solve op) {
    return List.of(new Row(MatrixRule.TIMES_IDENTITY, products::solveIdentity));
  }
}
