/**
 * Compares answers that may differ by rounding. A difference is a fault only when it stands far
 * above the rounding error measured at that very input; otherwise the comparison is undecided.
 */
package dev.loopless.verify.numeric;
