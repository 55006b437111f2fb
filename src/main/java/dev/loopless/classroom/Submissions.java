package dev.loopless.classroom;

import dev.loopless.classroom.interpret.Language;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.FileErrors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Finds the grammars to grade in a folder. */
public final class Submissions {
  private static final Pattern LEXER_GRAMMAR = Pattern.compile("(?m)^\\h*lexer\\s+grammar\\b");

  private Submissions() {}

  /** Every {@code .g4} file at any depth, by name, apart from hidden files and helper lexers. */
  public static List<Path> in(Path folder) {
    List<Path> grammars;
    try (Stream<Path> paths = Files.walk(folder.toRealPath())) {
      Path root = folder.toRealPath();
      grammars =
          paths
              .map(root::relativize)
              .filter(Submissions::isGrammar)
              .map(folder::resolve)
              .filter(path -> !Files.isDirectory(path))
              .sorted()
              .toList();
    } catch (IOException e) {
      throw FileErrors.cannot("read", folder, e);
    } catch (UncheckedIOException e) {
      throw FileErrors.cannot("read", folder, Objects.requireNonNull(e.getCause()));
    }
    if (grammars.isEmpty()) {
      throw new DiagnosticException(null, "there is no .g4 file in " + folder);
    }
    return grammars.stream().filter(path -> !servesAnother(path, grammars)).toList();
  }

  /** Archives from macOS hold a hidden twin of each file. */
  private static boolean isGrammar(Path relative) {
    return relative.toString().endsWith(".g4")
        && StreamSupport.stream(relative.spliterator(), false)
            .noneMatch(part -> part.toString().startsWith("."));
  }

  private static boolean servesAnother(Path path, List<Path> all) {
    if (!mentions(path, LEXER_GRAMMAR)) {
      return false;
    }
    String name = String.valueOf(path.getFileName()).replaceFirst("\\.g4$", "");
    Pattern use =
        Pattern.compile("\\b(tokenVocab|import)\\b[^;]{1,200}\\b" + Pattern.quote(name) + "\\b");
    return all.stream()
        .anyMatch(
            other ->
                !other.equals(path)
                    && Objects.equals(other.getParent(), path.getParent())
                    && mentions(other, use));
  }

  private static boolean mentions(Path path, Pattern pattern) {
    try {
      return pattern.matcher(Language.source(path).text()).find();
    } catch (DiagnosticException reportedWhenGraded) {
      return false;
    }
  }
}
