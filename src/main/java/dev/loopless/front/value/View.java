package dev.loopless.front.value;

import dev.loopless.matrix.Structure;
import dev.loopless.scalar.DType;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** How an array shows the entries of another, as a transpose or {@code view(A, :, 1)} does. */
public record View(Matrix base, Lens lens) {
  /** A rearrangement, which may also put structural zeros in. */
  public static final class Lens {
    private final BiFunction<Algebra, Matrix, Matrix> rearrange;
    private @Nullable Matrix positions;
    private @Nullable Selector selector;

    private Lens(BiFunction<Algebra, Matrix, Matrix> rearrange) {
      this.rearrange = rearrange;
    }
  }

  /** A rearrangement of a matrix that shares its memory. */
  public static Matrix of(
      Algebra algebra,
      Matrix base,
      Structure wrapper,
      BiFunction<Algebra, Matrix, Matrix> rearrange) {
    return new View(base, new Lens(rearrange)).shown(algebra, wrapper);
  }

  /** Some entries of a matrix, which share its memory. */
  public static Matrix of(Algebra algebra, Matrix base, Selector selector) {
    Lens lens = new Lens(selector::read);
    lens.selector = selector;
    return new View(base, lens).shown(algebra, Structure.DENSE);
  }

  /** The indices that it was made with, if it is no other rearrangement. */
  public @Nullable Selector selector() {
    return lens.selector;
  }

  public Matrix shown(Algebra algebra, Structure wrapper) {
    Matrix entries = lens.rearrange.apply(algebra, base);
    return base.isArray()
        ? entries.shared(new Aliasing(base.aliasing().claims(), wrapper, this))
        : entries;
  }

  /** The entry of the base that an entry shows, or -1 for a structural zero. */
  public int position(Algebra algebra, int entry) {
    if (lens.positions == null) {
      Matrix numbered = algebra.table(base.shape(), DType.I64, at -> new Cell.Constant(at + 1));
      lens.positions = lens.rearrange.apply(algebra, numbered.newArray());
    }
    if (lens.positions.cell(entry) instanceof Cell.Entry) {
      throw algebra.error(
          "a view that is assigned into needs indices that are known at compile time");
    }
    return (int) lens.positions.cell(entry).bits() - 1;
  }
}
