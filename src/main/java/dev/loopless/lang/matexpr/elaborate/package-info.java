/**
 * Runs a program at compile time: inlines calls, unrolls loops and checks shapes, leaving kernels.
 */
package dev.loopless.lang.matexpr.elaborate;
