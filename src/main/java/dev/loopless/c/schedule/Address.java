package dev.loopless.c.schedule;

import dev.loopless.uir.Node;
import org.jspecify.annotations.Nullable;

/**
 * Where a version or a view starts: at cell {@code variable + offset} of its memory.
 *
 * @param memory the {@code buffer} or {@code alloc}
 * @param version the version that it is or is cut from
 * @param variable the innermost view whose offset is not a constant. In C such a view is an
 *     integer, the sum of the run-time offsets down to it.
 */
public record Address(Node memory, Node version, @Nullable Node variable, int offset) {}
