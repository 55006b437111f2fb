package dev.loopless.matrix;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.Cancellation;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Builds and types the hash-consed expressions of one kernel, through all of its passes. It folds
 * nothing, because a zero may yet be a variable to differentiate by.
 */
public final class Graph {
  /** The most entries in one matrix. */
  public static final int MAX_ENTRIES = 1_000_000;

  /** The most entries in all matrices of one kernel, which bounds time and memory. */
  public static final long MAX_TOTAL_ENTRIES = 30_000_000;

  private final DType floatType;
  private final Map<Key, Expr> interned = new HashMap<>();
  private Span origin;
  private long entries;
  private int variables;
  private int placeholders;

  /** What {@link Outliner} has made of this graph, by a description of each body. */
  final Map<List<Object>, Subroutine> subroutines = new HashMap<>();

  private record Key(Op op, List<Expr> operands) {}

  public Graph(DType floatType, Span origin) {
    this.floatType = floatType;
    this.origin = origin;
  }

  /**
   * The dtype of every float. The other elements are {@code BOOL} and {@code I64}, or {@code I32}
   * in a status.
   */
  public DType floatType() {
    return floatType;
  }

  /** How many expressions there are, which is the id of the next. */
  public int size() {
    return interned.size();
  }

  public Span origin() {
    return origin;
  }

  /** Sets the origin of the expressions that are built from now on. */
  public Graph at(Span span) {
    origin = span;
    return this;
  }

  /** A shape, or a refusal at the current origin if it is past the limit. */
  public Shape shape(long rows, long cols) {
    if (rows > MAX_ENTRIES || cols > MAX_ENTRIES || rows * cols > MAX_ENTRIES) {
      throw new DiagnosticException(
          origin,
          "a " + rows + "×" + cols + " matrix is past the limit of " + MAX_ENTRIES + " entries");
    }
    return new Shape((int) rows, (int) cols);
  }

  public Expr node(Op op, List<Expr> operands) {
    Cancellation.check();
    Key key = new Key(op, List.copyOf(operands));
    Expr expr = interned.get(key);
    if (expr == null) {
      expr = new Expr(interned.size(), op, key.operands(), origin, new TypeRules(this));
      entries += shape(expr.shape().rows(), expr.shape().cols()).size();
      if (entries > MAX_TOTAL_ENTRIES) {
        throw new DiagnosticException(
            origin, "the kernel's matrices pass the limit of " + MAX_TOTAL_ENTRIES + " entries");
      }
      interned.put(key, expr);
    }
    return expr;
  }

  public Expr node(Op op, Expr... operands) {
    return node(op, List.of(operands));
  }

  /** Known numbers, none of them a structural zero. */
  public Expr constant(Values values) {
    return node(new Op.Constant(values, Pattern.dense(values.shape())));
  }

  public Expr scalar(DType dtype, double number) {
    return constant(new Values(Shape.SCALAR, dtype, entry -> dtype.encode(number)));
  }

  /** One entry as a scalar. */
  public Expr scalar(Entry entry) {
    return assemble(entry.matrix().dtype(), Shape.SCALAR, at -> entry);
  }

  public Expr zeros(DType dtype, Shape shape) {
    return ones(dtype, Pattern.of(shape, Structure.ZERO));
  }

  public Expr identity(DType dtype, int size) {
    return ones(dtype, Pattern.of(shape(size, size), Structure.IDENTITY));
  }

  /** 1 at each entry of a pattern, and structural zeros elsewhere. */
  public Expr ones(DType dtype, Pattern pattern) {
    Values values = new Values(pattern.shape(), dtype, at -> dtype.encode(pattern.has(at) ? 1 : 0));
    return node(new Op.Constant(values, pattern));
  }

  /** The weights that keep one triangle of a matrix and half of its diagonal. */
  public Expr halfTriangle(DType dtype, Shape shape, Structure triangle) {
    Pattern kept = Pattern.of(shape, triangle);
    Values weights =
        new Values(
            shape, dtype, at -> dtype.encode(at == shape.mirror(at) ? 0.5 : kept.has(at) ? 1 : 0));
    return node(new Op.Constant(weights, kept));
  }

  /** An argument of a subroutine. */
  public Expr input(int index, String name, Shape shape, DType dtype) {
    return node(new Op.Input(index, name, shape, dtype, Structure.DENSE));
  }

  /** A new unknown to build a subroutine's body on, until {@link Outliner} takes that away. */
  public Expr placeholder(String name, Shape shape, DType dtype) {
    return input(- ++placeholders, name, shape, dtype);
  }

  /** Expressions of another graph in this one, with something in place of each of their inputs. */
  public List<Expr> copy(List<Expr> foreign, Function<Op.Input, Expr> inputs) {
    Span before = origin;
    Map<Expr, Expr> copies = new HashMap<>();
    for (Expr expr : Expr.reachable(foreign)) {
      at(expr.origin());
      copies.put(
          expr,
          expr.op() instanceof Op.Input input
              ? inputs.apply(input)
              : copy(expr, expr.operands().stream().map(copies::get).toList()));
    }
    at(before);
    return foreign.stream().map(copies::get).toList();
  }

  /** A variable's serial belongs to its graph, so its copy gets a new one. */
  Expr copy(Expr foreign, List<Expr> operands) {
    return foreign.op() instanceof Op.Variable variable
        ? variable(variable.name(), operands.get(0))
        : node(foreign.op(), operands).named(foreign.name());
  }

  /** A new variable, distinct from every other. */
  public Expr variable(String name, Expr value) {
    return node(new Op.Variable(name, variables++), value);
  }

  /** Rearranges one matrix. A negative entry stands for a structural zero. */
  public Expr gather(Shape shape, Expr source, IntUnaryOperator entry) {
    Picks picks = new Picks(shape.size(), at -> entry.applyAsInt(at) < 0 ? Picks.ZERO : 0, entry);
    return node(new Op.Gather(shape, picks), source);
  }

  /**
   * A matrix of entries from others, where null stands for a structural zero. It is one of those
   * others, if it has just that one's entries in order.
   */
  public Expr assemble(DType dtype, Shape shape, IntFunction<@Nullable Entry> entry) {
    Map<Expr, Integer> sources = new LinkedHashMap<>();
    int[] operands = new int[shape.size()];
    int[] indices = new int[shape.size()];
    for (int at = 0; at < operands.length; at++) {
      Entry picked = entry.apply(at);
      operands[at] = Picks.ZERO;
      if (picked != null && picked.isPresent()) {
        operands[at] = sources.computeIfAbsent(picked.matrix(), unused -> sources.size());
        indices[at] = picked.index();
      }
    }
    List<Expr> matrices = List.copyOf(sources.keySet());
    if (matrices.isEmpty()) {
      return zeros(dtype, shape);
    }
    Expr first = matrices.get(0);
    boolean unchanged = matrices.size() == 1 && first.shape().equals(shape);
    for (int at = 0; unchanged && at < operands.length; at++) {
      unchanged = operands[at] == Picks.ZERO ? !first.pattern().has(at) : indices[at] == at;
    }
    Picks picks = new Picks(operands.length, at -> operands[at], at -> indices[at]);
    return unchanged ? first : node(new Op.Gather(shape, picks), matrices);
  }

  /** An expression's operation on other operands, with its origin. */
  public Expr rebuild(Expr expr, List<Expr> operands) {
    at(expr.origin());
    return operands.equals(expr.operands()) ? expr : node(expr.op(), operands);
  }

  public Expr reshape(Expr matrix, Shape shape) {
    return matrix.shape().equals(shape) ? matrix : gather(shape, matrix, entry -> entry);
  }

  /** The symmetric matrix with the upper triangle of a square one. */
  public Expr symmetric(Expr matrix) {
    Shape shape = matrix.shape();
    return gather(shape, matrix, at -> Math.max(at, shape.mirror(at)));
  }

  public Expr transpose(Expr matrix) {
    return node(new Op.Transpose(), matrix);
  }

  public Expr elementwise(ScalarOp op, Op.Rounding rounding, Expr... operands) {
    return node(new Op.Elementwise(op, rounding), operands);
  }

  /** Arithmetic of the compiler's own, which may be reassociated and fused. */
  public Expr free(ScalarOp op, Expr... operands) {
    return elementwise(op, Op.Rounding.FREE, operands);
  }

  public Expr inverse(Op.Method method, Expr matrix) {
    return node(new Op.Solve(method), matrix, identity(matrix.dtype(), matrix.shape().rows()));
  }

  public Expr cast(Expr matrix, DType dtype) {
    return matrix.dtype() == dtype ? matrix : node(new Op.Cast(dtype), matrix);
  }

  public Expr product(Expr... factors) {
    return node(new Op.Product(), factors);
  }
}
