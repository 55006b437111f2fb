/** Gives each name of a MATLAB program its meaning, reading other files as calls reach them. */
package dev.loopless.lang.matlab.resolve;
