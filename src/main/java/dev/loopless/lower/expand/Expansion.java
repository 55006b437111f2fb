package dev.loopless.lower.expand;

import java.util.List;

/**
 * A kernel as scalars.
 *
 * @param groups all the computed scalars that the outputs need, operands before users
 * @param outputs for each output, the value of each cell of its buffer
 * @param inputSizes the number of cells in each input's buffer
 * @param scalars a bound on the ids of all scalars
 */
public record Expansion(
    List<Group> groups, List<List<Scalar>> outputs, List<Integer> inputSizes, int scalars) {}
