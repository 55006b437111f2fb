/**
 * The Matexpr front end: from files to a resolved {@link dev.loopless.lang.matexpr.MatexprProgram}.
 */
package dev.loopless.lang.matexpr;
