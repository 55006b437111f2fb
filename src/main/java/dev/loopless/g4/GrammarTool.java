package dev.loopless.g4;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.antlr.v4.Tool;
import org.antlr.v4.parse.ANTLRParser;
import org.antlr.v4.tool.Grammar;
import org.antlr.v4.tool.GrammarTransformPipeline;
import org.antlr.v4.tool.LexerGrammar;
import org.antlr.v4.tool.ast.GrammarAST;
import org.antlr.v4.tool.ast.GrammarRootAST;
import org.jspecify.annotations.Nullable;

/** ANTLR's tool for one load. It reads through {@link SourceFile} and needs no .tokens files. */
final class GrammarTool extends Tool {
  private final ToolMessages messages = new ToolMessages();
  private final Map<String, Grammar> imports = new HashMap<>();
  private final Set<String> vocabularies = new HashSet<>();
  private final Consumer<Grammar> beforeAnalysis;
  private final Function<Path, SourceFile> reader;

  GrammarTool(Consumer<Grammar> beforeAnalysis, Function<Path, SourceFile> reader) {
    this.reader = reader;
    this.beforeAnalysis = beforeAnalysis;
    // No code is generated, so the grammar's choice of target must not matter.
    grammarOptions = Map.of("language", "Java");
    addListener(messages);
  }

  LoadedGrammar load(SourceFile file) {
    try {
      return analyse(file);
    } catch (StackOverflowError e) {
      throw new DiagnosticException(new Span(file, 0, 0), "the grammar is nested too deeply");
    } catch (DiagnosticException e) {
      throw e;
    } catch (RuntimeException e) {
      // The tool carries on after an error, and may then trip over what it could not build.
      messages.throwIfErrors();
      throw new DiagnosticException(
          new Span(file, 0, 0), "ANTLR cannot process this grammar: " + e);
    }
  }

  private LoadedGrammar analyse(SourceFile file) {
    GrammarRootAST tree = tree(file);
    LexerGrammar vocabulary = vocabulary(tree, file);
    Grammar grammar = grammar(tree, vocabulary);
    grammar.fileName = file.name();
    process(grammar, false);
    messages.throwIfErrors();
    LexerGrammar lexer = grammar instanceof LexerGrammar own ? own : grammar.implicitLexer;
    lexer = lexer == null ? vocabulary : lexer;
    if (lexer == null) {
      throw new DiagnosticException(
          Diagnostic.error(
                  LoadedGrammar.nameSpan(tree), "grammar " + grammar.name + " has no lexer rules")
              .withHelp("add some, or name a lexer grammar: options { tokenVocab = MyLexer; }"));
    }
    return new LoadedGrammar(grammar, lexer, messages.warnings());
  }

  GrammarRootAST tree(SourceFile file) {
    GrammarRootAST tree = parse(file.name(), new GrammarText(file));
    messages.throwIfErrors();
    if (tree == null || tree.hasErrors) {
      throw new DiagnosticException(new Span(file, 0, 0), "this is not an ANTLR grammar");
    }
    return tree;
  }

  /** The lexer that the option {@code tokenVocab} names. */
  private @Nullable LexerGrammar vocabulary(GrammarRootAST tree, SourceFile file) {
    GrammarAST option = findOptionValueAST(tree, "tokenVocab");
    if (option == null) {
      return null;
    }
    String name = option.getText().replace("'", "");
    if (!vocabularies.add(name)) {
      throw new DiagnosticException(
          LoadedGrammar.span(option), name + " takes its tokens from itself");
    }
    return analyse(beside(file.name(), name, option)).lexer();
  }

  /** Takes token types straight from the vocabulary's grammar, where the tool would read a file. */
  private Grammar grammar(GrammarRootAST tree, @Nullable LexerGrammar vocabulary) {
    if (vocabulary == null) {
      return createGrammar(tree);
    }
    Grammar grammar =
        tree.grammarType == ANTLRParser.LEXER
            ? new LexerGrammar(this, tree) {
              @Override
              public void importTokensFromTokensFile() {
                importVocab(vocabulary);
              }
            }
            : new Grammar(this, tree) {
              @Override
              public void importTokensFromTokensFile() {
                importVocab(vocabulary);
              }
            };
    GrammarTransformPipeline.setGrammarPtr(grammar, tree);
    return grammar;
  }

  @Override
  public void processNonCombinedGrammar(Grammar grammar, boolean generateCode) {
    beforeAnalysis.accept(grammar);
    super.processNonCombinedGrammar(grammar, generateCode);
  }

  @Override
  public Grammar loadImportedGrammar(Grammar importer, GrammarAST name) {
    Grammar imported = imports.get(name.getText());
    if (imported == null) {
      SourceFile file = beside(importer.fileName, name.getText(), name);
      imported = createGrammar(tree(file));
      imported.fileName = file.name();
      imports.put(name.getText(), imported);
    }
    return imported;
  }

  private SourceFile beside(String file, String name, GrammarAST mention) {
    Path path = Path.of(file).resolveSibling(name + GRAMMAR_EXTENSION);
    if (!Files.isRegularFile(path)) {
      throw new DiagnosticException(
          LoadedGrammar.span(mention), "cannot find grammar " + name + ": there is no " + path);
    }
    try {
      return reader.apply(path);
    } catch (DiagnosticException e) {
      Diagnostic refusal = e.diagnostics().get(0);
      throw new DiagnosticException(
          new Diagnostic(
              refusal.severity(), LoadedGrammar.span(mention), refusal.message(), refusal.notes()));
    }
  }
}
