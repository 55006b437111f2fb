/** Builds generated C with a real compiler and runs it, to be held against the interpreter. */
package dev.loopless.verify;
