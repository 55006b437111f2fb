/** Lowers the matrix IR to UIR for a target: expand to scalars, pack into vectors, emit. */
package dev.loopless.lower;
