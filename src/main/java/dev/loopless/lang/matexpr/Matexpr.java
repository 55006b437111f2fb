package dev.loopless.lang.matexpr;

import dev.loopless.front.api.EditorContext;
import dev.loopless.front.api.EntryCall;
import dev.loopless.front.api.LoadedProgram;
import dev.loopless.front.api.MatrixLanguage;
import dev.loopless.front.api.editor.EditorAnalysis;
import dev.loopless.lang.matexpr.editor.MatexprAnalysis;
import dev.loopless.lang.matexpr.syntax.MatexprSyntax;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.matexpr.Sources;
import dev.loopless.source.SourceFile;
import java.util.List;
import java.util.Optional;

/** The subset of Julia. */
public enum Matexpr implements MatrixLanguage {
  LANGUAGE;

  @Override
  public String title() {
    return "Matexpr";
  }

  @Override
  public List<String> extensions() {
    return List.of(".mx", ".jl");
  }

  @Override
  public LoadedProgram load(SourceFile file, Sources sources, EntryCall call) {
    call.requireNone(this);
    return MatexprProgram.load(file, sources);
  }

  @Override
  public String kernelNoun() {
    return "@matexpr function";
  }

  @Override
  public String howToWriteKernel() {
    return "put @matexpr before each function that C should call";
  }

  @Override
  public boolean sharesNamesInPackage() {
    return true;
  }

  @Override
  public Optional<String> dependencyName(String key) {
    List<Tree> asCode = MatexprSyntax.parse(new SourceFile(key, key)).statements();
    return asCode.size() == 1
            && asCode.get(0) instanceof Tree.Name name
            && name.span().text().equals(key)
        ? Optional.of(name.text())
        : Optional.empty();
  }

  @Override
  public EditorAnalysis analyse(SourceFile file, EditorContext context) {
    return new MatexprAnalysis(file, context);
  }

  @Override
  public boolean mayReach(SourceFile file, String name) {
    return file.text().contains("include") || MatexprSyntax.name(file.text()).contains(name);
  }
}
