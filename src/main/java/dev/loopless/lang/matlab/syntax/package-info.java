/** Turns MATLAB text into a syntax tree with spans. */
package dev.loopless.lang.matlab.syntax;
