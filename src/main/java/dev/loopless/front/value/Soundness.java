package dev.loopless.front.value;

import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the NaN that integers lack. One that is rounded from a NaN or a huge float is
 * <em>unsound</em>, and so is each that is computed from it. A Bool of run time tells which are.
 * Where an unsound integer becomes a float or picks one, that is NaN. Where no NaN can take its
 * place, the kernel fails.
 */
public final class Soundness {
  private final Algebra algebra;
  private final Map<Expr, Matrix> flags = new HashMap<>();

  Soundness(Algebra algebra) {
    this.algebra = algebra;
  }

  /** Whether each entry is sound, or null if all surely are. */
  public @Nullable Matrix of(Matrix matrix) {
    if (flags.isEmpty()
        || matrix.dtype() != DType.I64
        || !matrix.hasCell(cell -> flagsOf(cell) != null)) {
      return null;
    }
    Cell yes = Matrix.bool(true).cell(0);
    return algebra.table(
        matrix.shape(),
        DType.BOOL,
        at -> {
          Matrix own = flagsOf(matrix.cell(at));
          return own != null && matrix.cell(at) instanceof Cell.Entry entry
              ? own.cell(own.isScalar() ? 0 : entry.index())
              : yes;
        });
  }

  private @Nullable Matrix flagsOf(Cell cell) {
    return cell instanceof Cell.Entry entry ? flags.get(entry.source()) : null;
  }

  /** Whether all entries of some matrices are sound, or null if they surely are. */
  public @Nullable Matrix ofAll(Matrix... matrices) {
    return both(
        Stream.of(matrices)
            .map(this::of)
            .filter(Objects::nonNull)
            .flatMap(sound -> sound.items(algebra).stream())
            .map(Matrix.class::cast));
  }

  private @Nullable Matrix both(Stream<Matrix> conditions) {
    return conditions.reduce((a, b) -> algebra.map(AND, a, b)).orElse(null);
  }

  /** Gives some integers a flag each, or one for all. */
  public void declare(Matrix integers, @Nullable Matrix sound) {
    if (sound != null) {
      Expr expr = algebra.expr(integers);
      flags.put(
          expr,
          algebra.pick(expr.shape(), sound, at -> sound.shape().broadcastEntry(expr.shape(), at)));
    }
  }

  /** Lets the result of an operation inherit from its operands. */
  void follow(Matrix result, Op op, Matrix[] operands) {
    if (flags.isEmpty() || result.dtype() != DType.I64) {
      return;
    }
    List<Matrix> doubts = Stream.of(operands).map(this::of).filter(Objects::nonNull).toList();
    if (doubts.isEmpty()) {
      return;
    } else if (op instanceof Op.Elementwise each && each.op() == WHERE) {
      declare(result, algebra.map(WHERE, operands[0], orTrue(operands[1]), orTrue(operands[2])));
    } else if (op instanceof Op.Transpose) {
      declare(result, algebra.transpose(doubts.get(0)));
    } else {
      declare(result, op instanceof Op.Elementwise ? both(doubts.stream()) : ofAll(operands));
    }
  }

  private Matrix orTrue(Matrix integers) {
    return Objects.requireNonNullElse(of(integers), Matrix.bool(true));
  }

  /** A comparison that is false of an unsound integer, as it is of NaN. */
  public Matrix compare(ScalarOp op, Matrix a, Matrix b) {
    Matrix plain = algebra.map(op, a, b);
    Matrix sound = both(Stream.of(a, b).map(this::ordered).filter(Objects::nonNull));
    if (sound == null || a.dtype().isFloat() || b.dtype().isFloat()) {
      return plain;
    }
    Matrix guarded = algebra.map(AND, sound, plain);
    algebra.ranges().readAs(algebra.expr(guarded), algebra.expr(plain));
    return guarded;
  }

  /** A huge integer that has only been added to is on the right side of every sound one. */
  private @Nullable Matrix ordered(Matrix integers) {
    Matrix sound = of(integers);
    Matrix twin = sound == null ? null : algebra.wholeNumbers().twin(integers);
    return twin == null ? sound : algebra.map(ScalarOp.CMPEQ, twin, twin);
  }

  /** Numbers that are NaN, or unsound, unless a condition holds. Structural zeros stay. */
  public Matrix spoiledUnless(@Nullable Matrix sound, Matrix numbers) {
    if (sound == null || numbers.dtype() == DType.BOOL || numbers.size() == 0) {
      return numbers;
    }
    // An unsound integer may be any. 1 is an index, so that what is proved of the others holds.
    Matrix spoiled = numbers.dtype().isFloat() ? algebra.real(Double.NaN) : Matrix.integer(1);
    Pattern present = Algebra.pattern(numbers);
    Matrix others = algebra.pick(numbers.shape(), spoiled, at -> present.has(at) ? 0 : -1);
    Matrix result = algebra.map(WHERE, sound, numbers, others);
    if (!result.dtype().isFloat() && !result.isConstant()) {
      declare(result, algebra.map(AND, sound, orTrue(numbers)));
    }
    return result.shared(numbers.aliasing());
  }

  /** Makes the kernel fail unless some integers are sound. */
  public void require(Matrix... integers) {
    requireIf(Matrix.bool(true), integers);
  }

  public void requireIf(Matrix condition, Matrix... integers) {
    Matrix sound = ofAll(integers);
    if (sound != null) {
      algebra.failIf(
          algebra.map(AND, condition, algebra.map(NOT, sound)), algebra.wholeNumbers().inexact);
    }
  }
}
