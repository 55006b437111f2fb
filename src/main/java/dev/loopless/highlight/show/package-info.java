/** Colours a file with ANTLR's own lexer. */
package dev.loopless.highlight.show;
