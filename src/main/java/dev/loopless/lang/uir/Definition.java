package dev.loopless.lang.uir;

import dev.loopless.uir.Node;
import org.jspecify.annotations.Nullable;

/**
 * A statement that gives a name. Equal statements have one node.
 *
 * @param name with its {@code %}
 * @param node null if the statement, or one that it needs, has an error
 */
public record Definition(String name, int line, @Nullable Node node) {}
