package dev.loopless.lsp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.loopless.front.api.editor.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PositionEncodingKind;
import org.eclipse.lsp4j.PrepareRenameDefaultBehavior;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SemanticTokensWithRegistrationOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpOptions;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.SymbolInformation;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Either3;
import org.eclipse.lsp4j.services.TextDocumentService;

/** Routes the protocol's messages about documents. Each is handled in its turn. */
final class Requests implements TextDocumentService {
  private final Threads threads;
  private final OpenDocuments workspace;
  private final Folders folders;
  private final Supplier<Abilities> editor;

  Requests(Threads threads, OpenDocuments workspace, Folders folders, Supplier<Abilities> editor) {
    this.threads = threads;
    this.workspace = workspace;
    this.folders = folders;
    this.editor = editor;
  }

  static ServerCapabilities capabilities(Abilities editor) {
    TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
    sync.setOpenClose(true);
    sync.setChange(TextDocumentSyncKind.Incremental);
    sync.setSave(true);
    ServerCapabilities offered = new ServerCapabilities();
    offered.setPositionEncoding(PositionEncodingKind.UTF16);
    offered.setTextDocumentSync(sync);
    offered.setHoverProvider(true);
    offered.setDefinitionProvider(true);
    offered.setReferencesProvider(true);
    offered.setDocumentHighlightProvider(true);
    offered.setRenameProvider(
        editor.preparesRenames() ? Either.forRight(new RenameOptions(true)) : Either.forLeft(true));
    offered.setCompletionProvider(new CompletionOptions(false, List.of("%", "@", ".")));
    offered.setSignatureHelpProvider(
        new SignatureHelpOptions(List.of("(", ",", ";"), List.of(" ", "=")));
    offered.setDocumentSymbolProvider(true);
    offered.setSemanticTokensProvider(
        new SemanticTokensWithRegistrationOptions(Colours.legend(), true));
    offered.setInlayHintProvider(true);
    return offered;
  }

  @Override
  public void didOpen(DidOpenTextDocumentParams params) {
    if (Uris.isServed(params.getTextDocument().getUri())) {
      threads.later(() -> Document.open(params.getTextDocument()).ifPresent(workspace::put));
    }
  }

  @Override
  public void didChange(DidChangeTextDocumentParams params) {
    VersionedTextDocumentIdentifier id = params.getTextDocument();
    threads.later(
        () ->
            workspace
                .document(id.getUri())
                .ifPresent(
                    old -> workspace.put(old.edited(id.getVersion(), params.getContentChanges()))));
  }

  @Override
  public void didClose(DidCloseTextDocumentParams params) {
    threads.later(
        () -> workspace.document(params.getTextDocument().getUri()).ifPresent(workspace::close));
  }

  /** An editor may watch only its own folders, so saving has the disk read again too. */
  @Override
  public void didSave(DidSaveTextDocumentParams params) {
    threads.later(workspace::reload);
  }

  @Override
  public CompletableFuture<Hover> hover(HoverParams params) {
    return eventually(params.getTextDocument(), question -> question.hover(params.getPosition()));
  }

  @Override
  public CompletableFuture<List<InlayHint>> inlayHint(InlayHintParams params) {
    return eventually(params.getTextDocument(), question -> question.hints(params.getRange()));
  }

  @Override
  public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(
      CompletionParams params) {
    return eventually(
        params.getTextDocument(),
        question -> question.completions(params.getPosition()).thenApply(Either::forLeft));
  }

  @Override
  public CompletableFuture<SignatureHelp> signatureHelp(SignatureHelpParams params) {
    return now(params.getTextDocument(), question -> question.signatureHelp(params.getPosition()));
  }

  @Override
  public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>>
      definition(DefinitionParams params) {
    return now(
        params.getTextDocument(),
        question -> Optional.of(Either.forLeft(question.definitions(params.getPosition()))));
  }

  @Override
  public CompletableFuture<List<? extends DocumentHighlight>> documentHighlight(
      DocumentHighlightParams params) {
    return now(
        params.getTextDocument(),
        question -> Optional.of(question.highlights(params.getPosition())));
  }

  @Override
  public CompletableFuture<List<? extends Location>> references(ReferenceParams params) {
    boolean withDefinitions = params.getContext().isIncludeDeclaration();
    return now(
        params.getTextDocument(),
        question ->
            references(question, params.getPosition())
                .map(
                    found ->
                        found.spans().stream()
                            .filter(span -> withDefinitions || !found.isDefinition(span))
                            .map(question.places()::location)
                            .distinct()
                            .toList()));
  }

  private Optional<References> references(Question question, Position position) {
    return question
        .symbolAt(position)
        .map(use -> References.to(use, question.document(), workspace, folders));
  }

  @Override
  public CompletableFuture<Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior>>
      prepareRename(PrepareRenameParams params) {
    return now(
        params.getTextDocument(),
        question -> {
          Optional<Symbol.Use> found = question.symbolAt(params.getPosition());
          found.ifPresent(use -> Rename.requireRenamable(use.symbol(), question.places()));
          return found.map(use -> Either3.forFirst(question.places().range(use.span())));
        });
  }

  @Override
  public CompletableFuture<WorkspaceEdit> rename(RenameParams params) {
    return now(
        params.getTextDocument(),
        question ->
            references(question, params.getPosition())
                .map(found -> new Rename(found, question.places()).to(params.getNewName())));
  }

  @Override
  public CompletableFuture<List<Either<SymbolInformation, DocumentSymbol>>> documentSymbol(
      DocumentSymbolParams params) {
    return now(
        params.getTextDocument(),
        question ->
            Optional.of(
                new Outlines(question.places(), editor.get().nestsSymbols())
                    .of(question.program().analysis().headings(question.document().file()))));
  }

  @Override
  public CompletableFuture<SemanticTokens> semanticTokensFull(SemanticTokensParams params) {
    return now(
        params.getTextDocument(),
        question ->
            Optional.of(
                Colours.of(question.document(), question.program().analysis(), question.places())));
  }

  /** Answers without waiting for the check. */
  private <T> CompletableFuture<T> now(
      TextDocumentIdentifier id, Function<Question, Optional<T>> answer) {
    return eventually(id, question -> completedFuture(answer.apply(question).orElse(null)));
  }

  /** There is nothing to say about a document that is not open. */
  private <T> CompletableFuture<T> eventually(
      TextDocumentIdentifier id, Function<Question, CompletableFuture<T>> answer) {
    return threads.answer(
        () ->
            workspace
                .document(id.getUri())
                .map(
                    document ->
                        answer.apply(
                            new Question(
                                document,
                                workspace.programOf(document),
                                workspace.places(),
                                new Tailor(editor.get()))))
                .orElse(completedFuture(null)));
  }
}
