/** The values that only Julia has, and its rules for converting, indexing and concatenating. */
package dev.loopless.lang.matexpr.value;
