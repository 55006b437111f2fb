/**
 * Writes elementary functions as arithmetic, so that all lanes of a vector are computed at once.
 *
 * <p>Every fitted polynomial minimizes the function's largest relative error on the stated
 * interval. It was found by Remez exchange in 256-bit arithmetic. For the polynomials in a square,
 * the coefficients were rounded one at a time, lowest first, and the rest fitted again.
 */
package dev.loopless.lower.elementary;
