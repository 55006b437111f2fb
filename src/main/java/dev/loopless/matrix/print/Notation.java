package dev.loopless.matrix.print;

import dev.loopless.matrix.CallSite;
import dev.loopless.matrix.Constants;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Picks;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Visitor;
import dev.loopless.matrix.print.Text.Level;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How each operation is written in Matexpr. */
final class Notation implements Visitor<Text> {
  /** The built-ins that printed code may call, which no name of its own may hide. */
  static final Set<String> BUILT_INS =
      Stream.concat(
              Stream.of(ScalarOp.values()).map(ScalarOp::toString),
              Stream.of(
                  """
                  Bool Diagonal Inf Int LowerTriangular NaN Symmetric UpperTriangular cholesky clamp det diag error fill ifelse inv issuccess jacobian logdet norm reshape sum vec zeros
                  """
                      .split("\\s")))
          .collect(Collectors.toUnmodifiableSet());

  private final Bindings bindings;
  private final Constants constants = new Constants();

  Notation(Bindings bindings) {
    this.bindings = bindings;
  }

  @Override
  public Text input(Expr expr, Op.Input op) {
    return Text.atom(op.name());
  }

  @Override
  public Text constant(Expr expr, Op.Constant op) {
    return NamedMatrices.constant(expr, op.values(), bindings);
  }

  @Override
  public Text variable(Expr expr, Op.Variable op) {
    return text(expr, 0);
  }

  @Override
  public Text jacobian(Expr expr, Op.Jacobian op) {
    Picks picks = op.directions();
    boolean whole =
        picks.size() == expr.operand(1).shape().size()
            && IntStream.range(0, picks.size())
                .allMatch(at -> picks.operand(at) == 1 && picks.entry(at) == at);
    Literal list =
        new Literal(
            expr.dtype(),
            new Shape(picks.size(), 1),
            at -> new Entry(expr.operand(picks.operand(at)), picks.entry(at)));
    return Text.call("jacobian", text(expr, 0), whole ? text(expr, 1) : list.print(bindings));
  }

  @Override
  public Text directions(Expr expr, Op.Directions op) {
    return text(expr, 0);
  }

  @Override
  public Text refusal(Expr expr, Op.Refusal op) {
    return Text.atom("NaN");
  }

  @Override
  public Text byRecipe(Expr expr, Op.ByRecipe op) {
    return Text.call(op.label(), texts(expr).toArray());
  }

  @Override
  public Text implicit(Expr expr, Op.Implicit op) {
    return Text.call(op.label(), text(expr, 1), text(expr, 0));
  }

  @Override
  public Text gather(Expr expr, Op.Gather op) {
    return NamedMatrices.gather(expr, op.picks(), bindings);
  }

  @Override
  public Text transpose(Expr expr, Op.Transpose op) {
    return text(expr, 0).suffix("'");
  }

  @Override
  public Text elementwise(Expr expr, Op.Elementwise op) {
    int last = expr.operands().size() - 1;
    Text a = text(expr, 0);
    Text b = text(expr, Math.min(1, last));
    Shape left = expr.operand(0).shape();
    Shape right = expr.operand(last).shape();
    String dot = dot(expr.shape().isScalar());
    return switch (op.op()) {
      case ADD -> a.infix(dot(left.equals(right)) + "+", Level.SUM, b);
      case SUB -> a.infix(dot(left.equals(right)) + "-", Level.SUM, b);
      case MUL -> a.infix(dot(left.isScalar() || right.isScalar()) + "*", Level.SCALING, b);
      case FDIV -> a.infix(dot(right.isScalar()) + "/", Level.SCALING, b);
      case RECIP -> Text.atom("1.0").infix(dot + "/", Level.SCALING, a);
      case FMA -> a.infix(dot + "*", Level.SCALING, b).infix(dot + "+", Level.SUM, text(expr, 2));
      case DIV, QUOT -> a.infix(dot + "÷", Level.SCALING, b);
      case POW -> a.infix(dot + "^", Level.POWER, b);
      case NEG -> a.prefix("-");
      case NOT -> a.prefix(dot + "!");
      case AND -> a.infix(dot + "&", Level.SCALING, b);
      case OR -> a.infix(dot + "|", Level.SUM, b);
      case XOR -> a.infix(dot + "!=", Level.COMPARISON, b);
      case CMPLT -> a.infix(dot + "<", Level.COMPARISON, b);
      case CMPLE -> a.infix(dot + "<=", Level.COMPARISON, b);
      case CMPEQ -> a.infix(dot + "==", Level.COMPARISON, b);
      case WHERE -> Text.call("ifelse" + dot, a, arm(expr, 1), arm(expr, 2));
      case ATAN2 -> Text.call("atan" + dot, a, b);
      case MOD -> Text.call("rem" + dot, a, b);
      default -> Text.call(op.op() + dot, texts(expr).toArray());
    };
  }

  @Override
  public Text cast(Expr expr, Op.Cast op) {
    String dot = dot(expr.shape().isScalar());
    DType dtype = op.dtype();
    Text one = Text.number(dtype, dtype.encode(1));
    return dtype == DType.BOOL
        ? text(expr, 0).infix(dot + "!=", Level.COMPARISON, Text.atom("0"))
        : expr.operand(0).dtype() == DType.BOOL
            ? Text.call("ifelse" + dot, text(expr, 0), one, Text.number(dtype, 0))
            : dtype.isFloat() || !expr.operand(0).dtype().isFloat()
                ? one.infix("*", Level.SCALING, text(expr, 0))
                : Text.call("trunc" + dot, "Int", text(expr, 0));
  }

  @Override
  public Text lookup(Expr expr, Op.Lookup op) {
    Text index =
        Text.call("clamp" + dot(expr.shape().isScalar()), text(expr, 0), 0, op.table().size() - 1);
    return bindings
        .table(op.table())
        .suffix(
            "[" + index.infix(dot(expr.shape().isScalar()) + "+", Level.SUM, Text.atom("1")) + "]");
  }

  @Override
  public Text product(Expr expr, Op.Product op) {
    List<String> factors = texts(expr).stream().map(factor -> factor.at(Level.PREFIX)).toList();
    return new Text(Text.join(" * ", factors), Level.PRODUCT);
  }

  @Override
  public Text sum(Expr expr, Op.Sum op) {
    return Text.call("sum", text(expr, 0));
  }

  @Override
  public Text norm(Expr expr, Op.Norm op) {
    return Text.call("norm", text(expr, 0));
  }

  @Override
  public Text solve(Expr expr, Op.Solve op) {
    Text matrix = factorized(expr, op.method());
    return expr.operand(1).op() instanceof Op.Constant && constants.isIdentity(expr.operand(1))
        ? Text.call("inv", matrix)
        : matrix.infix("\\", Level.PRODUCT, text(expr, 1));
  }

  @Override
  public Text determinant(Expr expr, Op.Determinant op) {
    return Text.call(op.logarithm() ? "logdet" : "det", factorized(expr, op.method()));
  }

  @Override
  public Text cofactors(Expr expr, Op.Cofactors op) {
    return Text.call("(M -> deriv(det(M), M))", text(expr, 0));
  }

  @Override
  public Text choleskyFactor(Expr expr, Op.CholeskyFactor op) {
    return factorized(expr, Op.Method.CHOLESKY).suffix(".L");
  }

  @Override
  public Text positiveDefinite(Expr expr, Op.PositiveDefinite op) {
    return Text.call("issuccess", factorized(expr, Op.Method.CHOLESKY));
  }

  /** A subroutine with several results is called once, and gives a tuple. */
  @Override
  public Text call(Expr expr, Op.Call op) {
    Text call = Text.call(bindings.function(op.callee()), texts(expr).toArray());
    return op.callee().body().outputs().size() == 1
        ? call
        : bindings.tuple(CallSite.of(expr), call).suffix("[" + (op.result() + 1) + "]");
  }

  private Text factorized(Expr expr, Op.Method method) {
    return method == Op.Method.LU ? text(expr, 0) : Text.call("cholesky", text(expr, 0));
  }

  /** A bare 0 is not structural, which matters where the other arm has structural zeros too. */
  private Text arm(Expr choice, int index) {
    Expr arm = choice.operand(index);
    boolean matters = arm.pattern().isEmpty() && !choice.pattern().isDense();
    return matters ? NamedMatrices.zeros(arm.dtype(), choice.shape()) : text(choice, index);
  }

  private static String dot(boolean plain) {
    return plain ? "" : ".";
  }

  private Text text(Expr expr, int operand) {
    return bindings.text(expr.operand(operand));
  }

  private List<Text> texts(Expr expr) {
    return expr.operands().stream().map(bindings::text).toList();
  }
}
