/**
 * Computes a large matrix in register blocks. Each is a call of a straight-line function, and
 * blocks that differ only in where they lie call the same one, so the code stays in the instruction
 * cache.
 */
package dev.loopless.lower.block;
