/** Writes ordered patterns as a TextMate grammar, a Vim syntax file or a Pygments lexer. */
package dev.loopless.highlight.export;
