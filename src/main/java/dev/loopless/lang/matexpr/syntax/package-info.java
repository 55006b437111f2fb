/** Turns Matexpr text into a syntax tree with spans, setting aside statements that do not parse. */
package dev.loopless.lang.matexpr.syntax;
