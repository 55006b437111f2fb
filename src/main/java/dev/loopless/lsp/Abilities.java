package dev.loopless.lsp;

import java.util.Optional;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesCapabilities;
import org.eclipse.lsp4j.DocumentSymbolCapabilities;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;

/** The optional parts of the protocol that an editor has, as far as they change what is sent. */
record Abilities(boolean nestsSymbols, boolean watchesFiles) {
  static Abilities of(ClientCapabilities editor) {
    return new Abilities(
        Optional.ofNullable(editor.getTextDocument())
            .map(TextDocumentClientCapabilities::getDocumentSymbol)
            .map(DocumentSymbolCapabilities::getHierarchicalDocumentSymbolSupport)
            .orElse(false),
        Optional.ofNullable(editor.getWorkspace())
            .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
            .map(DidChangeWatchedFilesCapabilities::getDynamicRegistration)
            .orElse(false));
  }
}
