/** The low-level dataflow graph, what its memory operations refer to, and its interpreter. */
package dev.loopless.uir;
