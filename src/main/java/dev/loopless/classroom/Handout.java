package dev.loopless.classroom;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.OutputFiles;
import dev.loopless.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The files that a student starts from. */
public record Handout(Path task, Path grammar) {
  private static final Pattern GRAMMAR_NAME = Pattern.compile("(?m)^\\h*grammar\\s+(\\w+)\\s*;");

  /** Writes the task and the starter into a folder, or nothing if that would change a file. */
  public static Handout write(Exercise exercise, Path folder) {
    // The starter may have errors on purpose, so its name is not taken from ANTLR.
    String grammarName =
        GRAMMAR_NAME
            .matcher(exercise.starter().text())
            .results()
            .map(match -> match.group(1))
            .findFirst()
            .orElse(exercise.name());
    Handout handout =
        new Handout(folder.resolve(exercise.name() + ".md"), folder.resolve(grammarName + ".g4"));
    Map<Path, String> files = new LinkedHashMap<>();
    files.put(handout.grammar, exercise.starter().text());
    files.put(handout.task, exercise.task().file().text());
    files.forEach(
        (path, text) -> {
          if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)
              && !SourceFile.read(path).text().equals(text)) {
            throw new DiagnosticException(
                Diagnostic.error(
                        null,
                        path + " already exists and may hold your work, so nothing was written")
                    .withHelp("to start afresh, name another folder with -o"));
          }
        });
    files.keySet().removeIf(Files::exists);
    OutputFiles.write(files);
    return handout;
  }
}
