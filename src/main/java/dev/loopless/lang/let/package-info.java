/** Let, the small teaching language: its syntax, types, evaluation and constant folding. */
package dev.loopless.lang.let;
