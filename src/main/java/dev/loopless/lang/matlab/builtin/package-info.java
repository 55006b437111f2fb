/** MATLAB's built-in functions, as rows of a table over the shared mathematics. */
package dev.loopless.lang.matlab.builtin;
