/** Lowers the matrix IR to UIR for a target: expand, partition, pack, emit, and then validate. */
package dev.loopless.lower;
