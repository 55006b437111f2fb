package dev.loopless.matrix;

import dev.loopless.scalar.Absence;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.LookupTable;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.Diagnostic;
import java.util.List;
import java.util.Locale;

/** What an {@link Expr} computes from its operands. Every built-in expands to these. */
public sealed interface Op {
  /** Calls the visitor's method for this operation. */
  <R> R accept(Expr expr, Visitor<R> visitor);

  /** What diagrams and messages call it. */
  default String label() {
    return getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  /** A kernel's argument. A symmetric one may be read from either triangle. */
  record Input(int index, String name, Shape shape, DType dtype, Structure structure)
      implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.input(expr, this);
    }

    @Override
    public String label() {
      return name;
    }
  }

  /** Known numbers. Entries outside the pattern are zero. */
  record Constant(Values values, Pattern pattern) implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.constant(expr, this);
    }
  }

  /**
   * Its operand's value, as something to differentiate by. The serial keeps variables with equal
   * values apart. All of its entries vary, so none is a structural zero. Differentiation removes
   * it.
   */
  record Variable(String name, int serial) implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.variable(expr, this);
    }

    @Override
    public String label() {
      return "variable " + name;
    }
  }

  /**
   * The Jacobian of operand 0, flattened by columns, with one column for each direction. A
   * direction picks an entry of one of the other operands, which are {@link Variable}s.
   * Differentiation removes it.
   */
  record Jacobian(Picks directions) implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.jacobian(expr, this);
    }
  }

  /**
   * Its operand's value, marked as tangents or adjoints with one column for each direction of a
   * differentiation pass. Lowering gives a direction the same vector lane throughout its pass.
   */
  record Directions(int pass) implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.directions(expr, this);
    }
  }

  /** A scalar with no honest value. A kernel whose results turn out to need it is refused. */
  record Refusal(Diagnostic reason, DType dtype) implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.refusal(expr, this);
    }
  }

  /** Rearranges entries: indexing, concatenation, assignment, reshaping and the wrappers. */
  record Gather(Shape shape, Picks picks) implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.gather(expr, this);
    }
  }

  /** Rows become columns. */
  record Transpose() implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.transpose(expr, this);
    }
  }

  /**
   * A scalar operation on each entry. Operands share a dtype, apart from the condition of {@code
   * WHERE}, and one with a single row or column is repeated to fit the others.
   */
  record Elementwise(ScalarOp op, Rounding rounding) implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.elementwise(expr, this);
    }

    @Override
    public String label() {
      return op.toString();
    }

    /** What the operands' structural zeros leave of this at one entry of a result. */
    public Absence absence(List<Expr> operands, Shape shape, int entry) {
      return Absence.of(op, i -> !Entry.broadcast(operands.get(i), shape, entry).isPresent());
    }
  }

  /** Converts each entry. A float becomes an integer only if it is sure to fit. */
  record Cast(DType dtype) implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.cast(expr, this);
    }
  }

  /** The cell of a table at each of some {@code I64} indices. */
  record Lookup(LookupTable table) implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.lookup(expr, this);
    }
  }

  /** A chain of matrix products in any association. Simplification leaves two operands. */
  record Product() implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.product(expr, this);
    }
  }

  /** The sum of all entries, in any order. */
  record Sum() implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.sum(expr, this);
    }
  }

  /** The 2-norm of all entries, without needless overflow or underflow. */
  record Norm() implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.norm(expr, this);
    }
  }

  /** {@code A \ B} for a square {@code A}. Solves with one {@code A} share its factorization. */
  record Solve(Method method) implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.solve(expr, this);
    }
  }

  /**
   * The determinant, as accurate as from a factorization, or its logarithm without overflow on the
   * way.
   */
  record Determinant(Method method, boolean logarithm) implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.determinant(expr, this);
    }
  }

  /** The slope of a square matrix's determinant, which a singular matrix has too. */
  record Cofactors() implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.cofactors(expr, this);
    }
  }

  /** The lower triangular {@code L} with {@code L * L'} equal to a symmetric operand. */
  record CholeskyFactor() implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.choleskyFactor(expr, this);
    }
  }

  /** Whether every Cholesky pivot of a symmetric operand is positive. */
  record PositiveDefinite() implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.positiveDefinite(expr, this);
    }
  }

  /** One result of a subroutine, whose arguments are the operands. See {@link CallSite}. */
  record Call(Subroutine callee, int result) implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.call(expr, this);
    }

    @Override
    public String label() {
      return callee.body().name() + " result " + (result + 1);
    }
  }

  /** What a recipe makes of the operands. Differentiation spells it out in other nodes. */
  record ByRecipe(Recipe recipe) implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.byRecipe(expr, this);
    }

    @Override
    public String label() {
      return recipe.problem().name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * The value of operand 0, a {@link Variable} with no slope of its own, with the derivatives that
   * keep operand 1 from changing. Operand 2 is the Jacobian of that residual by the variable.
   * Differentiation removes it.
   */
  record Implicit() implements Op {
    @Override
    public <R> R accept(Expr expr, Visitor<R> visitor) {
      return visitor.implicit(expr, this);
    }
  }

  /** How much freedom the compiler has with an elementwise operation. */
  enum Rounding {
    /** IEEE 754 as the user wrote it. */
    AS_WRITTEN,
    /**
     * Part of a derivative or a reduction: it may be reassociated and fused, and a division may
     * become a product with a shared reciprocal.
     */
    FREE
  }

  /** How a square matrix is factorized. */
  enum Method {
    /** With partial pivoting, unless the zero pattern is triangular. */
    LU,
    /** Of a symmetric operand. Results are NaN unless every pivot is positive. */
    CHOLESKY
  }
}
