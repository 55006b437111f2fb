package dev.loopless.structure;

import dev.loopless.matrix.Expr;

/** A chain of three or more factors, and the same as nested pairs. */
public record Association(Expr chain, Expr pairs) {}
