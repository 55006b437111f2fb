/** Tools for teaching: here, grammar exercises as folders, and the ones that ship. */
package dev.loopless.classroom;
