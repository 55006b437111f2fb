package dev.loopless.compiler;

import dev.loopless.lang.matexpr.Sources;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The commands that every language has, each running that language's stages in order. Bad input is
 * refused by a {@link DiagnosticException}.
 */
public interface Driver {
  /** Reports whatever the other commands would refuse. */
  Outcome check(SourceFile file, Options options, Console console);

  Outcome run(SourceFile file, Options options, RunOutput output, Console console);

  Outcome simplify(SourceFile file, Options options, Console console);

  /** Prints self-contained C. */
  Outcome render(SourceFile file, Options options, Console console);

  /** Prints the named stage, or an overview if none is named; as Graphviz if {@code dot}. */
  Outcome explain(
      SourceFile file, Options options, @Nullable String stage, boolean dot, Console console);

  /** The extension picks the language. */
  static Driver of(SourceFile file, Sources sources) {
    if (isLet(file)) {
      return new LetDriver();
    }
    return isMatexpr(file) ? new MatexprDriver(sources) : new UirDriver();
  }

  static boolean isLet(SourceFile file) {
    return file.name().toLowerCase(Locale.ROOT).endsWith(".let");
  }

  static boolean isMatexpr(SourceFile file) {
    return isMatexpr(file.name());
  }

  static boolean isMatexpr(String fileName) {
    String name = fileName.toLowerCase(Locale.ROOT);
    return name.endsWith(".mx") || name.endsWith(".jl");
  }
}
