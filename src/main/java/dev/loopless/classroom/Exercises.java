package dev.loopless.classroom;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Spelling;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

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

  /** A folder that holds an exercise wins over a shipped exercise of the same name. */
  public static Exercise find(String nameOrFolder) {
    Path folder = Path.of(nameOrFolder);
    if (shippedNames().contains(nameOrFolder)
        && !Files.exists(folder.resolve(ExerciseFormat.SETTINGS))) {
      return ExerciseFormat.read(nameOrFolder, file -> resource(nameOrFolder + "/" + file));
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
        Objects.toString(name, "exercise"), file -> SourceFile.read(folder.resolve(file)));
  }

  private static SourceFile resource(String path) {
    return SourceFile.resource(Exercises.class, "exercises/" + path);
  }
}
