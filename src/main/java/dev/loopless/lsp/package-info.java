/** The language server: keeps an editor's documents and speaks the protocol about them. */
package dev.loopless.lsp;
