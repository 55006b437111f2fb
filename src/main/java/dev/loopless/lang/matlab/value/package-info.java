/** MATLAB's values at compile time, and its rules for indexing, joining and converting them. */
package dev.loopless.lang.matlab.value;
