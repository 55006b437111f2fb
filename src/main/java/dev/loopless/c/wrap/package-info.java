/** Bindings of compiled kernels for other tools: one printer for each. */
package dev.loopless.c.wrap;
