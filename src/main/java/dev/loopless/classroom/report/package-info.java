/** Prints grades, for students, teachers and autograders. */
package dev.loopless.classroom.report;
