package dev.loopless.structure;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Rules for moving entries about. Each gives null where it does not apply. */
final class LayoutRules {
  private final Graph graph;
  private final Symmetry symmetry;

  LayoutRules(Facts facts) {
    graph = facts.graph();
    symmetry = facts.symmetry();
  }

  /**
   * {@code [a; b][2] → b}: a gather takes each entry from where it is computed. One that leaves a
   * matrix as it is disappears, and one that transposes it says so.
   */
  @Nullable Expr fuseGathers(Expr e) {
    Shape shape = e.shape();
    Expr fused = graph.assemble(e.dtype(), shape, at -> new Entry(e, at).source());
    if (!(fused.op() instanceof Op.Gather) || fused.operands().size() > 1) {
      return fused;
    }
    Expr source = fused.operand(0);
    boolean transposes =
        source.shape().equals(shape.transposed())
            && IntStream.range(0, shape.size())
                .allMatch(at -> new Entry(fused, at).isSameAs(new Entry(source, shape.mirror(at))));
    return transposes ? graph.transpose(source) : fused;
  }

  /** {@code A'' → A}. */
  @Nullable Expr transposeTwice(Expr e) {
    return e.operand(0).op() instanceof Op.Transpose ? e.operand(0).operand(0) : null;
  }

  /** {@code S' → S}, if S is proved symmetric, as a diagonal matrix and a scalar are. */
  @Nullable Expr transposeSymmetric(Expr e) {
    return symmetry.holds(e.operand(0)) ? e.operand(0) : null;
  }

  /** {@code Symmetric(S) → S}, if S is proved symmetric, so that proofs may look inside it. */
  @Nullable Expr alreadySymmetric(Expr e) {
    if (e.operands().size() > 1
        || !e.shape().isSquare()
        || !e.operand(0).pattern().equals(e.pattern())) {
      return null;
    }
    Expr source = e.operand(0);
    boolean mirrorsUpper =
        IntStream.range(0, e.shape().size())
            .allMatch(
                at ->
                    new Entry(e, at)
                        .isSameAs(new Entry(source, Math.max(at, e.shape().mirror(at)))));
    return mirrorsUpper && symmetry.holds(source) ? source : null;
  }
}
