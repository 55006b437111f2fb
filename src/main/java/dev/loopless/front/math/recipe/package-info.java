/**
 * The factorizations and matrix functions: for each, how its value is computed and its derivative
 * rule. Both are written out during differentiation, on the graph alone.
 */
package dev.loopless.front.math.recipe;
