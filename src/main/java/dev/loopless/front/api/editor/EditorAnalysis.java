package dev.loopless.front.api.editor;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.lsp4j.SignatureHelp;

/**
 * A program that has been read, which is quick and works on half-written text. Only {@link #check}
 * may be slow. A language leaves out what it does not offer.
 */
public interface EditorAnalysis {
  /** The main file, then all that it leads to. */
  List<SourceFile> files();

  /** The errors that reading alone finds. */
  default List<Diagnostic> errors() {
    return List.of();
  }

  /** Does the rest of the compiler's work. It stops if its thread is interrupted. */
  EditorFindings check();

  /** The places that bring in other files. */
  default List<Link> links() {
    return List.of();
  }

  default List<Symbol> symbols() {
    return List.of();
  }

  default List<Heading> headings(SourceFile file) {
    return List.of();
  }

  default Completions completions(Cursor cursor) {
    return Completions.none(cursor);
  }

  /** The innermost call that is being written at a cursor. */
  default Optional<SignatureHelp> signatureHelp(Cursor cursor) {
    return Optional.empty();
  }

  /** The symbol under a cursor, or else the one that ends just before it. */
  default Optional<Symbol.Use> symbolAt(Cursor cursor) {
    return symbols().stream()
        .flatMap(Symbol::uses)
        .filter(use -> cursor.touches(use.span()))
        .max(Comparator.comparingInt(use -> use.span().start()));
  }

  /** A file of which nothing is known but its diagnostics. */
  static EditorAnalysis ofDiagnostics(SourceFile file, Supplier<List<Diagnostic>> diagnostics) {
    return new EditorAnalysis() {
      @Override
      public List<SourceFile> files() {
        return List.of(file);
      }

      @Override
      public EditorFindings check() {
        return EditorFindings.of(diagnostics.get());
      }
    };
  }
}
