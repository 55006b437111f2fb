package dev.loopless.lang.uir;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import dev.loopless.uir.UirDialect;
import org.antlr.v4.runtime.ParserRuleContext;

/** The file being read and its dialect, with the means to refuse a part of it. */
record Context(SourceFile file, UirDialect dialect) {
  DiagnosticException refuse(ParserRuleContext place, String message) {
    return new DiagnosticException(Span.of(file, place), message);
  }

  DiagnosticException refuse(ParserRuleContext place, String message, String help) {
    return new DiagnosticException(Diagnostic.error(Span.of(file, place), message).withHelp(help));
  }

  void requireExtended(ParserRuleContext place, String feature) {
    if (dialect == UirDialect.PLAIN) {
      throw refuse(
          place,
          feature + " is not in plain UIR",
          "a file whose first statement is 'dialect extended' may use it");
    }
  }
}
