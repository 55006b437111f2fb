/** Compares a student's grammar with an exercise's reference, and says how they differ. */
package dev.loopless.classroom.grade;
