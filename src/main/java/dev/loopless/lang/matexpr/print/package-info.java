/** Prints the values that {@code run} computes, whose matrices are plain numbers. */
package dev.loopless.lang.matexpr.print;
