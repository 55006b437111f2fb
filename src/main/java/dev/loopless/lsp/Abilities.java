package dev.loopless.lsp;

import java.util.Optional;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesCapabilities;
import org.eclipse.lsp4j.DocumentSymbolCapabilities;
import org.eclipse.lsp4j.InlayHintWorkspaceCapabilities;
import org.eclipse.lsp4j.SemanticTokensWorkspaceCapabilities;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;

/** The optional parts of the protocol that an editor has, as far as they change what is sent. */
record Abilities(
    boolean nestsSymbols, boolean watchesFiles, boolean refreshesHints, boolean refreshesTokens) {
  static Abilities of(ClientCapabilities editor) {
    Optional<WorkspaceClientCapabilities> workspace = Optional.ofNullable(editor.getWorkspace());
    return new Abilities(
        Optional.ofNullable(editor.getTextDocument())
            .map(TextDocumentClientCapabilities::getDocumentSymbol)
            .map(DocumentSymbolCapabilities::getHierarchicalDocumentSymbolSupport)
            .orElse(false),
        workspace
            .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
            .map(DidChangeWatchedFilesCapabilities::getDynamicRegistration)
            .orElse(false),
        workspace
            .map(WorkspaceClientCapabilities::getInlayHint)
            .map(InlayHintWorkspaceCapabilities::getRefreshSupport)
            .orElse(false),
        workspace
            .map(WorkspaceClientCapabilities::getSemanticTokens)
            .map(SemanticTokensWorkspaceCapabilities::getRefreshSupport)
            .orElse(false));
  }
}
