/** Prints the matrix IR, as Matexpr that reads back and for Graphviz. */
package dev.loopless.matrix.print;
