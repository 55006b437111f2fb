/** Runs anyone's grammar on a text, in ANTLR's interpreter and within fixed bounds. */
package dev.loopless.classroom.interpret;
