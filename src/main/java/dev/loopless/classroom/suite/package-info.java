/** Grades a UIR compiler, loopless or a student's, on a folder of header-marked tests. */
package dev.loopless.classroom.suite;
