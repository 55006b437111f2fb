package dev.loopless.lsp;

import static dev.loopless.lsp.Editor.await;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokensLegend;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.services.TextDocumentService;

/**
 * An open document as the editor has it. A place is given as a piece of the text with {@code ‸} at
 * the cursor, and positions are worked out on Java's own UTF-16 strings.
 */
final class Buffer {
  final String uri;
  private final Editor editor;
  private final TextDocumentService service;
  private final TextDocumentIdentifier id;
  private String text;
  private int version = 1;
  private boolean isOpen = true;

  Buffer(Editor editor, String uri, String language, String text) {
    this.editor = editor;
    this.uri = uri;
    this.text = text;
    service = editor.server.getTextDocumentService();
    id = new TextDocumentIdentifier(uri);
    service.didOpen(
        new DidOpenTextDocumentParams(new TextDocumentItem(uri, language, version, text)));
  }

  Position at(String marked) {
    String plain = marked.replace("‸", "");
    assertThat(text).contains(plain);
    return position(text.indexOf(plain) + marked.indexOf('‸'));
  }

  private Position position(int index) {
    String[] lines = text.substring(0, index).split("\r\n?|\n", -1);
    return new Position(lines.length - 1, lines[lines.length - 1].length());
  }

  static int index(String text, Position position) {
    String[] lines = text.split("(?<=\n)|(?<=\r)(?!\n)", -1);
    return Stream.of(lines).limit(position.getLine()).mapToInt(String::length).sum()
        + position.getCharacter();
  }

  String text(Range range) {
    return text.substring(index(text, range.getStart()), index(text, range.getEnd()));
  }

  /** Sends one change with an edit for each pair of an old and a new text. */
  void replace(String... pairs) {
    List<TextDocumentContentChangeEvent> changes = new ArrayList<>();
    for (int at = 0; at < pairs.length; at += 2) {
      Range range = new Range(at("‸" + pairs[at]), at(pairs[at] + "‸"));
      changes.add(new TextDocumentContentChangeEvent(range, pairs[at + 1]));
      text = applied(text, List.of(new TextEdit(range, pairs[at + 1])));
    }
    send(changes);
  }

  void rewrite(String whole) {
    text = whole;
    send(List.of(new TextDocumentContentChangeEvent(whole)));
  }

  private void send(List<TextDocumentContentChangeEvent> changes) {
    service.didChange(
        new DidChangeTextDocumentParams(
            new VersionedTextDocumentIdentifier(uri, ++version), changes));
  }

  static String applied(String text, List<TextEdit> edits) {
    StringBuilder result = new StringBuilder(text);
    for (int at = edits.size() - 1; at >= 0; at--) {
      Range range = edits.get(at).getRange();
      result.replace(
          index(text, range.getStart()), index(text, range.getEnd()), edits.get(at).getNewText());
    }
    return result.toString();
  }

  void close() {
    if (isOpen) {
      service.didClose(new DidCloseTextDocumentParams(id));
    }
    isOpen = false;
  }

  /** The next diagnostics for the present version. */
  List<Diagnostic> diagnostics() {
    return editor.diagnostics(uri, published -> Objects.equals(published.getVersion(), version));
  }

  /** The present version's diagnostics once there are so many, each as "marked text: message". */
  List<String> problems(int count) {
    return editor
        .diagnostics(
            uri,
            each ->
                Objects.equals(each.getVersion(), version) && each.getDiagnostics().size() == count)
        .stream()
        .map(each -> text(each.getRange()) + ": " + each.getMessage())
        .toList();
  }

  CompletableFuture<Hover> askHover(String marked) {
    return service.hover(new HoverParams(id, at(marked)));
  }

  String hover(String marked) {
    Hover hover = await(askHover(marked));
    return hover == null ? "" : hover.getContents().getRight().getValue();
  }

  List<Location> definitions(String marked) {
    return List.copyOf(await(service.definition(new DefinitionParams(id, at(marked)))).getLeft());
  }

  Position definition(String marked) {
    List<Location> found = definitions(marked);
    assertThat(found).extracting(Location::getUri).containsExactly(uri);
    return found.get(0).getRange().getStart();
  }

  List<Location> references(String marked, boolean withDefinitions) {
    return List.copyOf(
        await(
            service.references(
                new ReferenceParams(id, at(marked), new ReferenceContext(withDefinitions)))));
  }

  Map<String, List<TextEdit>> rename(String marked, String name) {
    return await(service.rename(new RenameParams(id, at(marked), name))).getChanges();
  }

  String renamed(String marked, String name) {
    return applied(text, rename(marked, name).get(uri));
  }

  List<CompletionItem> completionItems(String marked) {
    return await(service.completion(new CompletionParams(id, at(marked)))).getLeft();
  }

  List<String> completions(String marked) {
    return completionItems(marked).stream().map(CompletionItem::getLabel).toList();
  }

  SignatureHelp signatureHelp(String marked) {
    return await(service.signatureHelp(new SignatureHelpParams(id, at(marked))));
  }

  CompletionItem completion(String marked, String label) {
    return completionItems(marked).stream()
        .filter(item -> item.getLabel().equals(label))
        .findFirst()
        .orElseThrow();
  }

  /** The active signature, with «» around its active parameter. */
  String signature(String marked) {
    SignatureHelp help = signatureHelp(marked);
    if (help == null) {
      return "";
    }
    SignatureInformation active = help.getSignatures().get(help.getActiveSignature());
    StringBuilder label = new StringBuilder(active.getLabel());
    if (help.getActiveParameter() < active.getParameters().size()) {
      var place = active.getParameters().get(help.getActiveParameter()).getLabel().getRight();
      label.insert((int) place.getSecond(), '»').insert((int) place.getFirst(), '«');
    }
    return label.toString();
  }

  List<DocumentSymbol> outline() {
    return await(service.documentSymbol(new DocumentSymbolParams(id))).stream()
        .map(Either::getRight)
        .toList();
  }

  /** The text with its inlay hints written in. */
  String hinted() {
    Range all = new Range(position(0), position(text.length()));
    return applied(
        text,
        await(service.inlayHint(new InlayHintParams(id, all))).stream()
            .map(
                hint ->
                    new TextEdit(
                        new Range(hint.getPosition(), hint.getPosition()),
                        "«" + hint.getLabel().getLeft() + "»"))
            .toList());
  }

  /** Each semantic token as "text type modifiers". */
  List<String> colours() {
    SemanticTokensLegend legend = editor.capabilities().getSemanticTokensProvider().getLegend();
    List<Integer> data = await(service.semanticTokensFull(new SemanticTokensParams(id))).getData();
    List<String> tokens = new ArrayList<>();
    int line = 0;
    int column = 0;
    for (int at = 0; at < data.size(); at += 5) {
      line += data.get(at);
      column = data.get(at + 1) + (data.get(at) == 0 ? column : 0);
      StringJoiner token = new StringJoiner(" ");
      token.add(
          text(
              new Range(
                  new Position(line, column), new Position(line, column + data.get(at + 2)))));
      token.add(legend.getTokenTypes().get(data.get(at + 3)));
      int bits = data.get(at + 4);
      IntStream.range(0, legend.getTokenModifiers().size())
          .filter(bit -> (bits >> bit & 1) != 0)
          .forEach(bit -> token.add(legend.getTokenModifiers().get(bit)));
      tokens.add(token.toString());
    }
    return tokens;
  }
}
