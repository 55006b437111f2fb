/** Prints graphs, as UIR text that reads back and for Graphviz. */
package dev.loopless.uir.print;
