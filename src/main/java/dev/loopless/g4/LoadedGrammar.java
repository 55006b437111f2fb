package dev.loopless.g4;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.antlr.v4.parse.ANTLRParser;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.antlr.v4.tool.Grammar;
import org.antlr.v4.tool.LexerGrammar;
import org.antlr.v4.tool.Rule;
import org.antlr.v4.tool.ast.GrammarAST;
import org.jspecify.annotations.Nullable;

/**
 * A grammar that ANTLR's tool accepted, ready for its interpreters. They skip actions and take
 * every predicate as true.
 *
 * @param grammar the file's own grammar: combined, parser or lexer
 * @param lexer the grammar that makes its tokens: itself, its implicit lexer or its {@code
 *     tokenVocab}
 */
public record LoadedGrammar(Grammar grammar, LexerGrammar lexer, List<Diagnostic> warnings) {
  /**
   * Loads a grammar, with the imported grammars and the {@code tokenVocab} lexer that lie beside
   * it.
   *
   * @throws DiagnosticException with ANTLR's errors and warnings, if there is any error
   */
  public static LoadedGrammar load(SourceFile file) {
    return load(file, grammar -> {}, SourceFile::read);
  }

  /**
   * Loads a grammar that is not trusted.
   *
   * @param beforeAnalysis sees each lexer and parser before ANTLR analyses it, and may refuse it
   * @param reader reads each other file that a grammar names, or refuses to
   */
  public static LoadedGrammar load(
      SourceFile file, Consumer<Grammar> beforeAnalysis, Function<Path, SourceFile> reader) {
    return new GrammarTool(beforeAnalysis, reader).load(file);
  }

  /**
   * The rules of one file as they are written, which loading would rewrite.
   *
   * @throws DiagnosticException with its syntax error
   */
  public static List<GrammarAST> writtenRules(SourceFile file) {
    return new GrammarTool(grammar -> {}, SourceFile::read)
        .tree(file)
        .getNodesWithTypePreorderDFS(IntervalSet.of(ANTLRParser.RULE));
  }

  /** The source of one of loopless's own grammars, such as {@code Matexpr}. */
  public static SourceFile bundled(String name) {
    return SourceFile.resource(LoadedGrammar.class, "/dev/loopless/grammar/" + name + ".g4");
  }

  /** Where a node of a loaded grammar was written, unless ANTLR made it up. */
  public static @Nullable Span span(GrammarAST node) {
    return GrammarText.span(node.getToken());
  }

  /** Where a rule's name was written, unless ANTLR made the rule up for a literal. */
  public static @Nullable Span span(Rule rule) {
    return nameSpan(rule.ast);
  }

  /** Where the name of a grammar or a rule stands in its declaration. */
  public static @Nullable Span nameSpan(GrammarAST declaration) {
    return span((GrammarAST) declaration.getChild(0));
  }
}
