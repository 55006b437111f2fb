package dev.loopless.lsp;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;

/** A test that talks to the shared server, and leaves no document open. */
abstract class EditorCase {
  static final String PREDICT =
      """
      "Moves a covariance one step."
      @matexpr function predict(F, P, Q)
          @declare begin
              input(F, (6, 6))
              input(P, (6, 6), Symmetric())
              input(Q, (6, 6), Diagonal())
          end
          moved = F * P * F'
          moved + Q
      end
      """;

  final Editor editor = Editor.shared();

  Buffer matexpr(String text) {
    return editor.open("matexpr", text);
  }

  static String uri(Path path) {
    return path.toUri().toString();
  }

  @AfterEach
  void closeBuffers() {
    editor.closeBuffers();
  }
}
