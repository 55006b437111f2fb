/** Answers an editor's questions about Matexpr from the resolver, the elaborator and the passes. */
package dev.loopless.lang.matexpr.editor;
