package dev.loopless.g4;

import dev.loopless.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.antlr.runtime.Token;
import org.antlr.v4.parse.ANTLRLexer;
import org.jspecify.annotations.Nullable;

/**
 * What a grammar file says of itself. It is read from the tokens, so errors do not hide it.
 *
 * @param imports the names after import
 * @param vocabulary the name after {@code tokenVocab}
 */
public record GrammarHeader(Kind kind, List<String> imports, @Nullable String vocabulary) {
  public enum Kind {
    COMBINED,
    LEXER,
    PARSER
  }

  public static GrammarHeader of(SourceFile file) {
    ANTLRLexer lexer =
        new ANTLRLexer(new GrammarText(file)) {
          @Override
          public void emitErrorMessage(String reportedWhenLoaded) {}
        };
    Kind kind = Kind.COMBINED;
    List<String> imports = new ArrayList<>();
    String vocabulary = null;
    List<String> statement = new ArrayList<>();
    for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
      if (token.getChannel() != Token.DEFAULT_CHANNEL
          || token.getType() == ANTLRLexer.DOC_COMMENT) {
        continue;
      }
      if (token.getType() != ANTLRLexer.SEMI) {
        statement.add(token.getText());
        continue;
      }
      int size = statement.size();
      if (size == 3 && statement.get(1).equals("grammar")) {
        kind = statement.get(0).equals("lexer") ? Kind.LEXER : Kind.PARSER;
      } else if (size >= 3 && statement.get(size - 3).equals("tokenVocab")) {
        vocabulary = statement.get(size - 1).replace("'", "");
      } else if (statement.contains("import")) {
        statement.stream()
            .skip(statement.indexOf("import") + 1)
            .filter(word -> !word.equals(",") && !word.equals("="))
            .forEach(imports::add);
      }
      statement.clear();
    }
    return new GrammarHeader(kind, imports, vocabulary);
  }

  /** Whether it names the grammar in a file of this name. */
  public boolean uses(String fileName) {
    return Stream.concat(imports.stream(), Stream.ofNullable(vocabulary))
        .anyMatch(name -> fileName.equals(name + ".g4"));
  }
}
