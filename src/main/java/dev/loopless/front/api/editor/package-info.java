/** What the language server needs to know of a program, in terms that fit every language. */
package dev.loopless.front.api.editor;
