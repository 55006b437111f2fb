/** Reads ANTLR grammars at run time, without running their actions or writing any file. */
package dev.loopless.g4;
