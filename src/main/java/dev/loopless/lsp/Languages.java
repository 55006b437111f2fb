package dev.loopless.lsp;

import dev.loopless.highlight.Language;
import dev.loopless.lang.let.Syntax;
import dev.loopless.lang.let.TypeChecker;
import dev.loopless.lsp.analysis.Analysis;
import dev.loopless.lsp.analysis.Texts;
import dev.loopless.lsp.matexpr.MatexprAnalysis;
import dev.loopless.lsp.uir.UirAnalysis;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.util.List;

/** Starts the analysis that fits a language. */
final class Languages {
  private Languages() {}

  static Analysis read(Language language, SourceFile file, Texts texts) {
    return switch (language) {
      case MATEXPR -> new MatexprAnalysis(file, texts);
      case UIR -> new UirAnalysis(file);
      case LET -> Analysis.ofDiagnostics(file, () -> checkLet(file));
    };
  }

  private static List<Diagnostic> checkLet(SourceFile file) {
    try {
      TypeChecker.check(Syntax.parse(file));
      return List.of();
    } catch (DiagnosticException e) {
      return e.diagnostics();
    }
  }
}
