/** Decides which scalars share a vector, by a cost model of the target. */
package dev.loopless.lower.pack;
