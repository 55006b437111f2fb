/** Renders UIR kernels as C files: a schedule, then names, then text. */
package dev.loopless.c;
