package dev.loopless.lower.expand;

import static java.util.Objects.requireNonNull;

import dev.loopless.lower.formula.Entries;
import dev.loopless.lower.formula.Scalar;
import dev.loopless.matrix.Expr;
import java.util.List;
import java.util.Map;

/**
 * A kernel as scalars.
 *
 * @param outputs for each output, the value of each cell of its buffer
 * @param inputSizes the number of cells in each input's buffer
 * @param scalars every scalar, needed or not, at the index of its id
 * @param matrices the scalars that stand for each matrix
 */
public record Expansion(
    List<List<Scalar>> outputs,
    List<Integer> inputSizes,
    List<Scalar> scalars,
    Map<Expr, Entries> matrices) {
  public Entries entries(Expr matrix) {
    return requireNonNull(matrices.get(matrix));
  }
}
