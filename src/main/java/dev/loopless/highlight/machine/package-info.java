/** Turns a lexer that takes the longest match into ordered patterns that take the first. */
package dev.loopless.highlight.machine;
