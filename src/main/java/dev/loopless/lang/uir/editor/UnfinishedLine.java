package dev.loopless.lang.uir.editor;

import dev.loopless.front.api.editor.Completions;
import dev.loopless.front.api.editor.Cursor;
import dev.loopless.front.api.editor.Signatures;
import dev.loopless.grammar.UirLexer;
import dev.loopless.lang.uir.KernelText;
import dev.loopless.lang.uir.OpTable;
import dev.loopless.lang.uir.UirOutline;
import dev.loopless.lang.uir.UirProgram;
import dev.loopless.scalar.DType;
import dev.loopless.source.Parsing;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirDialect;
import dev.loopless.uir.UirFunction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.SignatureHelp;

/** The tokens of a UIR line up to a cursor, which decide what may come next. */
final class UnfinishedLine {
  /** A statement starts with its name, an equals sign and its op. */
  private static final int OP = 2;

  private final Cursor cursor;
  private final List<Token> tokens;
  private final boolean inText;

  /** The word that is being typed, which is not among the tokens. */
  private final Span typed;

  UnfinishedLine(Cursor cursor) {
    this.cursor = cursor;
    SourceFile line = new SourceFile("", cursor.lineSoFar());
    tokens = lex(line);
    inText =
        tokens.stream()
            .anyMatch(
                token ->
                    token.getType() == UirLexer.COMMENT
                        || (token.getType() == UirLexer.UNKNOWN
                            && token.getText().startsWith("\"")));
    int last = tokens.size() - 1;
    boolean inWord =
        last >= 0 && tokens.get(last).getStopIndex() + 1 == line.length() && !is(last, "=");
    typed = cursor.back(inWord ? line.length() - tokens.remove(last).getStartIndex() : 0);
  }

  private static List<Token> lex(SourceFile text) {
    return new ArrayList<>(Parsing.lexer(text, UirLexer::new).getAllTokens());
  }

  private boolean is(int index, String text) {
    return index >= 0 && index < tokens.size() && tokens.get(index).getText().equals(text);
  }

  private Optional<OpTable.Row> op() {
    return OpTable.rows().stream().filter(row -> is(1, "=") && is(OP, row.name())).findFirst();
  }

  /** The attribute whose value is being written. */
  private Optional<String> openKey() {
    for (int at = tokens.size() - 1; at > 0 && !is(at, "]"); at--) {
      if (tokens.get(at - 1).getType() == UirLexer.KEY) {
        boolean isOpen = at == tokens.size() - 1 || is(at + 1, "[");
        return isOpen ? Optional.of(tokens.get(at - 1).getText()) : Optional.empty();
      }
    }
    return Optional.empty();
  }

  Completions completions(UirProgram program, UirOutline outline) {
    UirDialect dialect = program.dialect();
    Stream<CompletionItem> items;
    if (inText) {
      items = Stream.empty();
    } else if (openKey().isPresent()) {
      items =
          values(openKey().get(), dialect)
              .map(
                  word ->
                      Completions.item(
                          word.name().toLowerCase(Locale.ROOT), CompletionItemKind.EnumMember));
    } else if (tokens.size() == OP && is(1, "=")) {
      items = ops(dialect);
    } else {
      items = op().stream().flatMap(row -> Stream.concat(names(program, outline), keys(row)));
    }
    return new Completions(typed, items.toList());
  }

  private static Stream<? extends Enum<?>> values(String key, UirDialect dialect) {
    return switch (key) {
      case "dtype" -> Stream.of(DType.values()).filter(dialect::has);
      case "role" -> Stream.of(UirFunction.Role.values());
      case "target" -> Stream.of(Target.values());
      default -> Stream.empty();
    };
  }

  private static Stream<CompletionItem> ops(UirDialect dialect) {
    return OpTable.rows().stream()
        .filter(
            row ->
                dialect == UirDialect.EXTENDED
                    || lex(new SourceFile("", row.name())).get(0).getType() == UirLexer.OP)
        .map(
            row ->
                Completions.item(
                    row.name(), CompletionItemKind.Operator, row.usage(), row.documentation()));
  }

  /** The names defined above in the same kernel, the nearest first. */
  private Stream<CompletionItem> names(UirProgram program, UirOutline outline) {
    int firstLine =
        program.units().stream()
            .mapToInt(KernelText::firstLine)
            .filter(line -> line <= cursor.line())
            .max()
            .orElse(1);
    return outline.symbols().stream()
        .filter(
            name ->
                name.unit().firstLine() == firstLine && name.definition().line() < cursor.line())
        .sorted(Comparator.comparingInt(name -> -name.definition().start()))
        .map(
            name ->
                Completions.item(
                    name.name(),
                    CompletionItemKind.Variable,
                    Objects.toString(name.type(), ""),
                    ""));
  }

  private Stream<CompletionItem> keys(OpTable.Row op) {
    return Stream.concat(op.required().stream(), op.optional().stream())
        .filter(key -> tokens.stream().noneMatch(token -> token.getText().equals(key)))
        .map(key -> Completions.item(key + "=", CompletionItemKind.Property));
  }

  Optional<SignatureHelp> signatureHelp() {
    return op().filter(op -> !inText).map(this::signatureHelp);
  }

  private SignatureHelp signatureHelp(OpTable.Row op) {
    List<String> words = Stream.of(op.usage().split(" ")).skip(1).toList();
    int operands = words.size() - op.required().size() - op.optional().size();
    int written = tokens.size() - OP - 1;
    int active =
        written < operands || words.get(operands - 1).endsWith("…")
            ? Math.min(written, operands - 1)
            : IntStream.range(operands, words.size())
                .filter(at -> isNext(words.get(at)))
                .findFirst()
                .orElse(words.size());
    return new SignatureHelp(
        List.of(Signatures.of(op.usage(), words, op.documentation())), 0, active);
  }

  /** Whether an attribute of a usage is the one being written, or else still missing. */
  private boolean isNext(String attribute) {
    String key = attribute.replaceAll("\\W", "");
    return openKey()
        .map(key::equals)
        .orElseGet(() -> tokens.stream().noneMatch(token -> token.getText().equals(key)));
  }
}
