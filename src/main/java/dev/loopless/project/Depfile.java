package dev.loopless.project;

import dev.loopless.compiler.Driver;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;

/** A rule that tells make or Ninja which files some outputs were made from. */
record Depfile(List<Path> outputs, List<Path> inputs) {
  /** Refuses a place where a slip on the command line would overwrite a user's own file. */
  Path checked(Path place) {
    if (Driver.isMatexpr(place.toString()) || place.endsWith(Manifest.FILE_NAME)) {
      throw new DiagnosticException(null, "the depfile " + place + " is named like a source file");
    }
    return place;
  }

  /** The empty rules, as from {@code cc -MP}, let make go on when an input has been deleted. */
  String text() {
    return outputs.stream().map(Depfile::escaped).collect(Collectors.joining(" "))
        + ":"
        + inputs.stream().map(input -> " \\\n  " + escaped(input)).collect(Collectors.joining())
        + "\n"
        + inputs.stream()
            .skip(1)
            .map(input -> escaped(input) + ":\n")
            .collect(Collectors.joining());
  }

  private static String escaped(Path path) {
    String name = path.toString();
    if (name.chars().anyMatch(c -> Character.isISOControl(c) || "\\;=|".indexOf(c) >= 0)) {
      throw new DiagnosticException(null, "a depfile has no way to name " + name);
    }
    return name.replaceAll("[ #:]", "\\\\$0").replace("$", "$$");
  }

  /**
   * An output whose text stayed the same was not written. If it is older than an input, make would
   * run the compiler again every time, so it is marked as new.
   */
  void satisfy() {
    for (Path output : outputs) {
      try {
        for (Path input : inputs) {
          if (Files.getLastModifiedTime(input).compareTo(Files.getLastModifiedTime(output)) > 0) {
            Files.setLastModifiedTime(output, FileTime.from(Instant.now()));
          }
        }
      } catch (IOException e) {
        throw FileErrors.cannot("update", output, e);
      }
    }
  }
}
