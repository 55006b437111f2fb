package dev.loopless.lower.partition;

import dev.loopless.lower.formula.Scalar;
import java.util.List;

/**
 * Scalars that are computed together. If packable, they work on floats and have one kind of
 * formula, distinct places and no dependence on each other, so any of them may share a vector.
 *
 * @param pass the differentiation pass whose directions the columns are, or {@code Site.NO_PASS}
 */
public record Group(List<Scalar> members, int pass, boolean packable) {}
