/** Loops over arrays around straight-line UIR functions: the code of {@code --optimize size}. */
package dev.loopless.uir.rolled;
