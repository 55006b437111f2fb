/** Makes the texts on which two grammars are compared, from the grammars themselves. */
package dev.loopless.classroom.texts;
