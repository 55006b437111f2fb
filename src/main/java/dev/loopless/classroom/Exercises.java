package dev.loopless.classroom;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.FileErrors;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Spelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds exercises: those that ship inside the jar, and teachers' folders. */
public final class Exercises {
  private Exercises() {}

  /** The names of the shipped exercises, easiest first. */
  public static List<String> shippedNames() {
    return resource("order.txt").text().lines().toList();
  }

  public static Task shippedTask(String name) {
    return new Task(resource(name + "/" + ExerciseFormat.TASK));
  }

  /**
   * An exercise or a handout. A handout is named by its folder, or by its JSON file if the folder
   * holds several.
   */
  public static Assignment findAssignment(String nameOrPath) {
    Path path = Path.of(nameOrPath);
    if (nameOrPath.endsWith(HandoutFormat.SUFFIX)) {
      return HandoutFormat.read(path);
    }
    List<Path> handouts = handoutsIn(path);
    if (handouts.isEmpty()) {
      return find(nameOrPath);
    }
    if (handouts.size() > 1 && !shippedNames().contains(nameOrPath)) {
      throw new DiagnosticException(
          Diagnostic.error(null, nameOrPath + " holds the handouts of several exercises")
              .withHelp("name one: " + StringUtils.join(handouts, ", ")));
    }
    Handout handout = HandoutFormat.read(handouts.get(0));
    // A folder that was named after the shipped exercise in it must not weaken that exercise's
    // check.
    boolean shipped =
        shippedNames().contains(nameOrPath)
            && (handouts.size() > 1
                || handout.task().file().text().equals(shippedTask(nameOrPath).file().text()));
    return shipped ? shipped(nameOrPath) : handout;
  }

  private static List<Path> handoutsIn(Path folder) {
    if (!Files.isDirectory(folder) || Files.exists(folder.resolve(ExerciseFormat.SETTINGS))) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> Submissions.name(entry).endsWith(HandoutFormat.SUFFIX))
          .filter(entry -> !Submissions.name(entry).startsWith("."))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw FileErrors.cannot("read", folder, e);
    }
  }

  /** A folder that holds an exercise wins over a shipped exercise of the same name. */
  public static Exercise find(String nameOrFolder) {
    Path folder = Path.of(nameOrFolder);
    if (shippedNames().contains(nameOrFolder)
        && !Files.exists(folder.resolve(ExerciseFormat.SETTINGS))) {
      return shipped(nameOrFolder);
    }
    if (!handoutsIn(folder).isEmpty()) {
      throw new DiagnosticException(
          null, nameOrFolder + " is a handout, and this needs the exercise's own folder");
    }
    if (!Files.isDirectory(folder)) {
      throw new DiagnosticException(
          Spelling.suggest(
                  Diagnostic.error(null, "there is no exercise or folder called " + nameOrFolder),
                  nameOrFolder,
                  shippedNames())
              .withHelp(
                  nameOrFolder.endsWith(".g4")
                      ? "name the exercise first, and then the grammar"
                      : "'loopless exercise list' shows the exercises"));
    }
    Path name = folder.toAbsolutePath().normalize().getFileName();
    return ExerciseFormat.read(
        Objects.toString(name, "exercise"),
        file -> SourceFile.read(folder.resolve(file)),
        folder.resolve(ExerciseFormat.REFERENCE));
  }

  private static Exercise shipped(String name) {
    return ExerciseFormat.read(name, file -> resource(name + "/" + file), null);
  }

  private static SourceFile resource(String path) {
    return SourceFile.resource(Exercises.class, "exercises/" + path);
  }
}
