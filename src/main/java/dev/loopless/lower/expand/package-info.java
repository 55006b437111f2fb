/**
 * Expands matrix operations into scalars. Absent terms, constants, repeated work and unused entries
 * disappear here, and what is left remembers its place in a matrix, for packing into vectors.
 */
package dev.loopless.lower.expand;
