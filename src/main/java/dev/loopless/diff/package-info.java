/**
 * Differentiation. Each operation is linearized once, into a graph of linear maps; the forward mode
 * sweeps that graph and the backward mode sweeps its transpose.
 */
package dev.loopless.diff;
