package dev.loopless.c.schedule;

import dev.loopless.uir.Node;
import java.util.List;

/**
 * What a printer needs of a {@link Step}.
 *
 * @param slowArm of a {@code fallback}, the nodes that only its slow arm needs, in order
 */
public record Statement(Node node, List<Node> slowArm) {}
