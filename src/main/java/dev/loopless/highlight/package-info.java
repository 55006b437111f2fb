/**
 * Syntax highlighting that comes from an ANTLR lexer: exported for editors, or applied to a file.
 */
package dev.loopless.highlight;
