package dev.loopless.lang.let.flow;

import java.util.List;

/** A control-flow graph. It starts at block 0, and as Let has no loops, every edge goes forward. */
public record FlowGraph(List<Block> blocks) {}
