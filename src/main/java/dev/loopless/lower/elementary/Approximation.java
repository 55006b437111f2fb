package dev.loopless.lower.elementary;

import dev.loopless.uir.Node;

/** A function's value, which is meaningless in the lanes where {@code uncovered} holds. */
record Approximation(Node value, Node uncovered) {}
