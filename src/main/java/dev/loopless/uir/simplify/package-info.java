/** Rewrites a graph into a smaller one with the same bits, by inlining and a table of rules. */
package dev.loopless.uir.simplify;
