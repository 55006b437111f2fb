/** Simplifies the matrix IR: named rules, the order of products, and proofs of symmetry. */
package dev.loopless.structure;
