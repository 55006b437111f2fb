/** The page on which a student works on an exercise, and the local server behind it. */
package dev.loopless.classroom.play;
