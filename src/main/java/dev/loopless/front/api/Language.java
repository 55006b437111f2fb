package dev.loopless.front.api;

import dev.loopless.front.api.editor.EditorAnalysis;
import dev.loopless.g4.LoadedGrammar;
import dev.loopless.highlight.Highlighter;
import dev.loopless.highlight.token.ScopeMap;
import dev.loopless.source.SourceFile;
import java.util.List;
import java.util.Locale;

/** One of the languages that loopless reads. The tools know it by this interface alone. */
public sealed interface Language permits MatrixLanguage, StandaloneLanguage {
  /** As messages write it. */
  String title();

  /** In lower case, each with its dot. */
  List<String> extensions();

  /** Reads a file for the language server. */
  EditorAnalysis analyse(SourceFile file, EditorContext context);

  /** What a user means who renames something to this. */
  default String spelledAsName(String wanted) {
    return wanted;
  }

  /** False only if a file can neither mention a name nor lead to a file that does. */
  default boolean mayReach(SourceFile file, String name) {
    return true;
  }

  /** What editors and {@code --language} call it. */
  default String id() {
    return title().toLowerCase(Locale.ROOT);
  }

  default boolean owns(String fileName) {
    return extensions().stream().anyMatch(fileName.toLowerCase(Locale.ROOT)::endsWith);
  }

  /** Its grammar and its scope map are named after it: {@code Uir.g4}, {@code Uir.scopes.toml}. */
  private String grammarName() {
    return title().charAt(0) + id().substring(1);
  }

  default SourceFile grammar() {
    return LoadedGrammar.bundled(grammarName());
  }

  default ScopeMap scopes() {
    return ScopeMap.read(
        SourceFile.resource(
            Language.class, "/dev/loopless/grammar/" + grammarName() + ".scopes.toml"));
  }

  /** Loads the grammar, which takes a moment: keep the result. */
  default Highlighter highlighter() {
    return new Highlighter(grammar(), scopes());
  }
}
