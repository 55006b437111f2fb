package dev.loopless.front.api.editor;

import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.SemanticTokenTypes;
import org.eclipse.lsp4j.SymbolKind;

/** What sort of thing a name stands for, with the protocol's three words for that. */
public enum Role {
  FUNCTION(SemanticTokenTypes.Function, SymbolKind.Function, CompletionItemKind.Function),
  PARAMETER(SemanticTokenTypes.Parameter, SymbolKind.Variable, CompletionItemKind.Variable),
  VARIABLE(SemanticTokenTypes.Variable, SymbolKind.Variable, CompletionItemKind.Variable),
  CONSTANT(SemanticTokenTypes.Variable, SymbolKind.Constant, CompletionItemKind.Constant),
  FIELD(SemanticTokenTypes.Property, SymbolKind.Field, CompletionItemKind.Field),
  TYPE(SemanticTokenTypes.Type, SymbolKind.Class, CompletionItemKind.Class),
  PACKAGE(SemanticTokenTypes.Namespace, SymbolKind.Package, CompletionItemKind.Module);

  public final String tokenType;
  public final SymbolKind symbolKind;
  public final CompletionItemKind completionKind;

  Role(String tokenType, SymbolKind symbolKind, CompletionItemKind completionKind) {
    this.tokenType = tokenType;
    this.symbolKind = symbolKind;
    this.completionKind = completionKind;
  }
}
