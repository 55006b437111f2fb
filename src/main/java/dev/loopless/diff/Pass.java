package dev.loopless.diff;

import dev.loopless.matrix.Shape;
import dev.loopless.source.Span;
import java.util.List;

/**
 * How one Jacobian was computed.
 *
 * @param origins the derivatives in the source that share it
 * @param shape entries of the function by entries of the variables
 * @param preaccumulated whether neighbouring slopes were multiplied together first
 */
public record Pass(List<Span> origins, Shape shape, SweepMode mode, boolean preaccumulated) {}
