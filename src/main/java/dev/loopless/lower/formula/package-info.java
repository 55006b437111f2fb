/** The graph of scalars that the steps of lowering share, and the folding done as it is built. */
package dev.loopless.lower.formula;
