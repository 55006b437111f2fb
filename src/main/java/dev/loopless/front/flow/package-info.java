/**
 * Control flow at compile time: run-time branches become choices, calls are inlined and loops
 * unrolled.
 */
package dev.loopless.front.flow;
