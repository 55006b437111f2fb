package dev.loopless.classroom;

import dev.loopless.classroom.interpret.InterpretedGrammar;
import dev.loopless.g4.GrammarHeader;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.FileErrors;
import dev.loopless.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a submission from using another student's files or the reference. */
final class Reaches {
  private static final String OWN_FOLDER = "give each student a folder, with all their files in it";

  private final @Nullable Path reference;
  private final Map<Path, Optional<GrammarHeader>> headers = new HashMap<>();

  Reaches(Assignment assignment) {
    reference = assignment instanceof Exercise exercise ? exercise.referenceFile() : null;
  }

  /** Everything inside a student's folder is that student's. */
  Submission.Reach inside(Path folder) {
    return file -> {
      if (!real(file).startsWith(real(folder))) {
        throw refusal(file, "lies outside this submission's folder");
      }
      return read(file);
    };
  }

  /** A file among those of other students owns at most a lexer grammar. */
  Submission.Reach among(Path grammar, List<Path> all) {
    return file -> {
      requireBeside(grammar, file);
      if (!owner(grammar.resolveSibling(file.getFileName()), all).equals(Optional.of(grammar))) {
        throw refusal(file, "may be another student's");
      }
      return read(file);
    };
  }

  /**
   * A file that is checked alone may use parts of a grammar, but not a whole answer, nor a part
   * that its namesake uses.
   */
  Submission.Reach alone(Path grammar) {
    return file -> {
      requireBeside(grammar, file);
      if (!stem(grammar).equals(stem(file)) && isUsedByNamesake(file)) {
        throw refusal(file, "may be another student's");
      }
      SourceFile source = read(file);
      GrammarHeader header = GrammarHeader.of(source);
      if (header.kind() == GrammarHeader.Kind.COMBINED
          || (header.kind() == GrammarHeader.Kind.PARSER && header.vocabulary() != null)) {
        throw new DiagnosticException(
            Diagnostic.error(null, file + " is a whole answer, so a submission may not use it")
                .withHelp("copy the rules that are yours into this file"));
      }
      return source;
    };
  }

  private boolean isUsedByNamesake(Path part) {
    List<Path> namesakes =
        Stream.of(".g4", "Parser.g4")
            .map(ending -> part.resolveSibling(stem(part) + ending))
            .filter(file -> Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
            .toList();
    return !users(part, namesakes).isEmpty();
  }

  /** Whether a file among those of other students is the lexer of one of them. */
  boolean servesAnother(Path file, List<Path> all) {
    return owner(file, all).isPresent();
  }

  /**
   * The grammar that a lexer belongs to, perhaps by way of other lexers: the user that has its
   * name, or its only user if no grammar has.
   */
  private Optional<Path> owner(Path lexer, List<Path> all) {
    Set<Path> passed = new HashSet<>();
    Path current = lexer;
    while (isLexer(current) && passed.add(current)) {
      String stem = stem(current);
      List<Path> users = users(current, all);
      Path part = current;
      boolean hasNamesake =
          all.stream()
              .anyMatch(
                  other ->
                      Objects.equals(other.getParent(), part.getParent())
                          && stem(other).equals(stem)
                          && !isLexer(other));
      List<Path> owners =
          users.size() == 1 && !hasNamesake
              ? users
              : users.stream().filter(user -> stem(user).equals(stem)).toList();
      if (owners.size() != 1) {
        return Optional.empty();
      }
      current = owners.get(0);
    }
    return Optional.of(current).filter(user -> !user.equals(lexer) && !isLexer(user));
  }

  private static String stem(Path file) {
    return Submissions.name(file).replaceFirst("(Lexer|Parser)?\\.g4$", "");
  }

  /** The grammars beside a file that name it. */
  List<Path> users(Path file, List<Path> all) {
    return all.stream()
        .filter(other -> !other.equals(file) && Objects.equals(other.getParent(), file.getParent()))
        .filter(other -> header(other).filter(it -> it.uses(Submissions.name(file))).isPresent())
        .toList();
  }

  private boolean isLexer(Path file) {
    return header(file).filter(header -> header.kind() == GrammarHeader.Kind.LEXER).isPresent();
  }

  private Optional<GrammarHeader> header(Path file) {
    return headers.computeIfAbsent(
        file,
        unused -> {
          try {
            return Optional.of(GrammarHeader.of(InterpretedGrammar.source(file)));
          } catch (DiagnosticException reportedWhenGraded) {
            return Optional.empty();
          }
        });
  }

  private static void requireBeside(Path grammar, Path file) {
    if (Files.isSymbolicLink(file)
        || !Objects.equals(
            real(file).getParent(), real(grammar.toAbsolutePath().resolveSibling(".")))) {
      throw refusal(file, "lies outside this submission's folder");
    }
  }

  private SourceFile read(Path file) {
    if (isReference(file)) {
      throw new DiagnosticException(null, "a submission may not use the reference");
    }
    return InterpretedGrammar.source(file);
  }

  boolean isReference(Path file) {
    try {
      return reference != null && Files.exists(file) && Files.isSameFile(file, reference);
    } catch (IOException e) {
      throw FileErrors.cannot("read", file, e);
    }
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      throw FileErrors.cannot("read", path, e);
    }
  }

  private static DiagnosticException refusal(Path file, String reason) {
    return new DiagnosticException(
        Diagnostic.error(null, file.getFileName() + " " + reason + ", so it is not used")
            .withHelp(OWN_FOLDER));
  }
}
