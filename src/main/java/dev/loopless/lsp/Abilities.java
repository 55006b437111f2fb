package dev.loopless.lsp;

import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CompletionCapabilities;
import org.eclipse.lsp4j.CompletionItemCapabilities;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.CompletionItemKindCapabilities;
import org.eclipse.lsp4j.DidChangeWatchedFilesCapabilities;
import org.eclipse.lsp4j.DocumentSymbolCapabilities;
import org.eclipse.lsp4j.HoverCapabilities;
import org.eclipse.lsp4j.InlayHintWorkspaceCapabilities;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.ParameterInformationCapabilities;
import org.eclipse.lsp4j.PublishDiagnosticsCapabilities;
import org.eclipse.lsp4j.RenameCapabilities;
import org.eclipse.lsp4j.SemanticTokensWorkspaceCapabilities;
import org.eclipse.lsp4j.SignatureHelpCapabilities;
import org.eclipse.lsp4j.SignatureInformationCapabilities;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;

/** The optional parts of the protocol that an editor has. What it does not state, it lacks. */
record Abilities(ClientCapabilities editor) {
  boolean nestsSymbols() {
    return documents()
        .map(TextDocumentClientCapabilities::getDocumentSymbol)
        .map(DocumentSymbolCapabilities::getHierarchicalDocumentSymbolSupport)
        .orElse(false);
  }

  boolean watchesFiles() {
    return workspace()
        .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
        .map(DidChangeWatchedFilesCapabilities::getDynamicRegistration)
        .orElse(false);
  }

  boolean refreshesHints() {
    return workspace()
        .map(WorkspaceClientCapabilities::getInlayHint)
        .map(InlayHintWorkspaceCapabilities::getRefreshSupport)
        .orElse(false);
  }

  boolean refreshesTokens() {
    return workspace()
        .map(WorkspaceClientCapabilities::getSemanticTokens)
        .map(SemanticTokensWorkspaceCapabilities::getRefreshSupport)
        .orElse(false);
  }

  boolean preparesRenames() {
    return documents()
        .map(TextDocumentClientCapabilities::getRename)
        .map(RenameCapabilities::getPrepareSupport)
        .orElse(false);
  }

  boolean linksDiagnostics() {
    return documents()
        .map(TextDocumentClientCapabilities::getPublishDiagnostics)
        .map(PublishDiagnosticsCapabilities::getRelatedInformation)
        .orElse(false);
  }

  boolean wantsMarkdownInHovers() {
    return prefersMarkdown(
        documents()
            .map(TextDocumentClientCapabilities::getHover)
            .map(HoverCapabilities::getContentFormat));
  }

  boolean wantsMarkdownInCompletions() {
    return prefersMarkdown(
        completionItems().map(CompletionItemCapabilities::getDocumentationFormat));
  }

  boolean wantsMarkdownInSignatures() {
    return prefersMarkdown(
        signatures().map(SignatureInformationCapabilities::getDocumentationFormat));
  }

  boolean expandsSnippets() {
    return completionItems().map(CompletionItemCapabilities::getSnippetSupport).orElse(false);
  }

  /** An editor that lists no kinds has the protocol's first ones; one that does takes any. */
  boolean takes(CompletionItemKind kind) {
    return kind.getValue() <= CompletionItemKind.Reference.getValue()
        || completions()
            .map(CompletionCapabilities::getCompletionItemKind)
            .map(CompletionItemKindCapabilities::getValueSet)
            .isPresent();
  }

  boolean findsParametersByOffset() {
    return signatures()
        .map(SignatureInformationCapabilities::getParameterInformation)
        .map(ParameterInformationCapabilities::getLabelOffsetSupport)
        .orElse(false);
  }

  /** Formats are listed in the order of preference. */
  private static boolean prefersMarkdown(Optional<List<String>> formats) {
    return formats.stream()
        .flatMap(List::stream)
        .takeWhile(format -> !MarkupKind.PLAINTEXT.equals(format))
        .anyMatch(MarkupKind.MARKDOWN::equals);
  }

  private Optional<WorkspaceClientCapabilities> workspace() {
    return Optional.ofNullable(editor.getWorkspace());
  }

  private Optional<TextDocumentClientCapabilities> documents() {
    return Optional.ofNullable(editor.getTextDocument());
  }

  private Optional<CompletionCapabilities> completions() {
    return documents().map(TextDocumentClientCapabilities::getCompletion);
  }

  private Optional<CompletionItemCapabilities> completionItems() {
    return completions().map(CompletionCapabilities::getCompletionItem);
  }

  private Optional<SignatureInformationCapabilities> signatures() {
    return documents()
        .map(TextDocumentClientCapabilities::getSignatureHelp)
        .map(SignatureHelpCapabilities::getSignatureInformation);
  }
}
