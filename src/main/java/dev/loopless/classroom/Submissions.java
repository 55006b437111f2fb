package dev.loopless.classroom;

import dev.loopless.classroom.interpret.Language;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.FileErrors;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

/** Finds the grammars to grade in a folder. */
public final class Submissions {
  private static final Pattern LEXER_GRAMMAR = Pattern.compile("(?m)^\\h*lexer\\s+grammar\\b");

  private Submissions() {}

  /**
   * Each file, and every {@code .g4} file of each folder at any depth, by name, apart from hidden
   * files and the lexers of split grammars.
   */
  public static List<Path> at(List<Path> places) {
    List<Path> grammars = places.stream().flatMap(place -> at(place).stream()).distinct().toList();
    return grammars.stream().filter(path -> !servesAnother(path, grammars)).toList();
  }

  private static List<Path> at(Path place) {
    try {
      Path real = place.toRealPath();
      return Files.isDirectory(real) ? in(place, real) : List.of(place);
    } catch (IOException e) {
      throw FileErrors.cannot("read", place, e);
    }
  }

  private static List<Path> in(Path folder, Path real) throws IOException {
    List<Path> grammars = new ArrayList<>();
    Files.walkFileTree(
        real,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (isGrammar(real.relativize(file))) {
              grammars.add(folder.resolve(real.relativize(file)));
            }
            return FileVisitResult.CONTINUE;
          }

          /** What cannot be opened is listed, so that it gets a row that says so. */
          @Override
          public FileVisitResult visitFileFailed(Path file, IOException cause) {
            grammars.add(folder.resolve(real.relativize(file)));
            return FileVisitResult.CONTINUE;
          }
        });
    Collections.sort(grammars);
    if (grammars.isEmpty()) {
      throw new DiagnosticException(null, "there is no .g4 file in " + folder);
    }
    return grammars;
  }

  /** Archives from macOS hold a hidden twin of each file. */
  private static boolean isGrammar(Path relative) {
    return relative.toString().toLowerCase(Locale.ROOT).endsWith(".g4")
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
