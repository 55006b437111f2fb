/**
 * Lowers a kernel without unrolling all of it: large matrices become loops over arrays, repeated
 * work becomes calls, and the rest is cut into straight-line pieces. {@link
 * dev.loopless.lower.roll.Rolling} or {@link dev.loopless.lower.roll.SpeedRolling} is the place to
 * start.
 */
package dev.loopless.lower.roll;
