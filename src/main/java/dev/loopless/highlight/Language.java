package dev.loopless.highlight;

import dev.loopless.compiler.Driver;
import dev.loopless.g4.LoadedGrammar;
import dev.loopless.highlight.token.ScopeMap;
import dev.loopless.source.SourceFile;

/** The languages of loopless itself. Each has a scope map beside its grammar. */
public enum Language {
  MATEXPR("Matexpr"),
  UIR("Uir"),
  LET("Let");

  private final String grammar;

  Language(String grammar) {
    this.grammar = grammar;
  }

  /** The extension picks the language, and any unknown one means UIR. */
  public static Language of(SourceFile file) {
    return Driver.isMatexpr(file) ? MATEXPR : Driver.isLet(file) ? LET : UIR;
  }

  public SourceFile grammar() {
    return LoadedGrammar.bundled(grammar);
  }

  public ScopeMap scopes() {
    return ScopeMap.read(
        SourceFile.resource(Language.class, "/dev/loopless/grammar/" + grammar + ".scopes.toml"));
  }

  /** Loads the grammar, which takes a moment: keep the result. */
  public Highlighter highlighter() {
    return new Highlighter(grammar(), scopes());
  }
}
