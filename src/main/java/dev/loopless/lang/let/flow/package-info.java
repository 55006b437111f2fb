/** Let's control-flow IR: lowering to it, liveness, and the removal of dead code. */
package dev.loopless.lang.let.flow;
