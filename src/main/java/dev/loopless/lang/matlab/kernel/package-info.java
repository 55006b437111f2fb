/** Makes a kernel of one call of a MATLAB function: its ports, its state and its derivatives. */
package dev.loopless.lang.matlab.kernel;
