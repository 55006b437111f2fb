package dev.loopless.lang.let;

import dev.loopless.front.api.CommandDriver;
import dev.loopless.front.api.EditorContext;
import dev.loopless.front.api.StandaloneLanguage;
import dev.loopless.front.api.editor.EditorAnalysis;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.uir.UirFunction;
import java.util.List;

/** The teaching language. */
public enum Let implements StandaloneLanguage {
  LANGUAGE;

  @Override
  public String title() {
    return "Let";
  }

  @Override
  public List<String> extensions() {
    return List.of(".let");
  }

  @Override
  public CommandDriver driver(SourceFile file) {
    return new LetDriver(file);
  }

  @Override
  public List<UirFunction> kernelsToVerify(SourceFile file) {
    throw new DiagnosticException(null, "cannot verify " + file.name() + ": Let does not become C");
  }

  @Override
  public EditorAnalysis analyse(SourceFile file, EditorContext context) {
    return EditorAnalysis.ofDiagnostics(
        file,
        () -> {
          try {
            TypeChecker.check(Syntax.parse(file));
            return List.of();
          } catch (DiagnosticException e) {
            return e.diagnostics();
          }
        });
  }
}
