/** Runs MATLAB functions at compile time, leaving a graph of what depends on their arguments. */
package dev.loopless.lang.matlab.elaborate;
