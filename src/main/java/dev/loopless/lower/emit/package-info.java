/** Builds the UIR for a plan: the arithmetic, and the loads and shuffles that feed it. */
package dev.loopless.lower.emit;
