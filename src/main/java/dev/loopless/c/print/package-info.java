/** Prints a scheduled kernel as a C function that has no undefined behaviour. */
package dev.loopless.c.print;
