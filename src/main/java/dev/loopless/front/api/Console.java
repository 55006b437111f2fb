package dev.loopless.front.api;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticPrinter;
import java.io.PrintWriter;
import java.util.List;

/** Where a command's results and diagnostics go. Lines end in {@code \n} on every system. */
public record Console(PrintWriter out, PrintWriter err, DiagnosticPrinter printer) {
  public void println(String line) {
    out.print(line + "\n");
  }

  public void report(List<Diagnostic> diagnostics) {
    out.flush();
    err.print(printer.print(diagnostics));
    err.flush();
  }
}
