/** The values that exist during elaboration, and their algebra in terms of the matrix IR. */
package dev.loopless.lang.matexpr.value;
