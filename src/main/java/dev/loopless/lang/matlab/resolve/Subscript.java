package dev.loopless.lang.matlab.resolve;

import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.lang.matlab.syntax.Step;

/**
 * One argument of an index, which is what an {@code end} inside it measures.
 *
 * @param chain an {@link Expression.Access} or an {@link Expression.Indexed}
 * @param position from 0, among the step's arguments as they are written
 */
public record Subscript(Expression chain, Step step, int position) {}
