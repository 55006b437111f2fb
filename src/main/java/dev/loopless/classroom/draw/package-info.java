/** Draws the parse tree of a text, for a terminal or as a picture. */
package dev.loopless.classroom.draw;
