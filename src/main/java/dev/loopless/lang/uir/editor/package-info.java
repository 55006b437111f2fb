/** Answers an editor's questions about UIR from its reader and its table of ops. */
package dev.loopless.lang.uir.editor;
