/** Runs compiled batches, on the processor or a GPU, and holds them against the interpreter. */
package dev.loopless.verify.batch;
