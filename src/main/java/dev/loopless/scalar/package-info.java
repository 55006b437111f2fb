/** What each scalar operation computes, for every constant folder and the interpreter. */
package dev.loopless.scalar;
