package dev.loopless.lower.elementary;

import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Node;
import java.util.List;

/** The call that an approximation in the graph stands for. */
public record Inlined(ScalarOp op, List<Node> operands) {}
