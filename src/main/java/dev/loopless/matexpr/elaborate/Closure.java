package dev.loopless.matexpr.elaborate;

import dev.loopless.matexpr.syntax.Node;
import dev.loopless.matexpr.value.Value;
import java.util.List;

/** A user's function: its methods, and the frame whose names they see. */
record Closure(List<Node.Function> methods, Frame home) implements Value.Callable {}
