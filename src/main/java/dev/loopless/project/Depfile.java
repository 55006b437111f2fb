package dev.loopless.project;

import dev.loopless.c.print.Helpers;
import dev.loopless.lang.Languages;
import dev.loopless.matexpr.Sources;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A rule that tells make or Ninja which files some outputs were made from. */
final class Depfile {
  /** The paths that make, Ninja and CMake all read back as they were meant. */
  private static final Pattern NAMEABLE = Pattern.compile("[-\\w+,./@ #$:\\P{ASCII}]+");

  private static final Pattern OUR_FIRST_LINE =
      Pattern.compile("(.+)\\.cu? \\1\\.h: \\\\\n", Pattern.UNIX_LINES);

  private final Path place;
  private final List<Path> outputs;
  private final List<Path> inputs;

  /** The symbolic links that stand for inputs with no such path, and those inputs. */
  private final Map<Path, Path> links = new LinkedHashMap<>();

  private final List<String> names;

  /** The outputs' times before this run; 0 for one that did not exist. */
  private final Map<Path, Long> before = new HashMap<>();

  /**
   * Refuses a place where a slip on the command line would make it a source.
   *
   * @param outputs the source file and the header, which the rule names, and then any others
   */
  Depfile(Path place, List<Path> outputs, List<Path> inputs) {
    if (Languages.compiled(place.toString()).isPresent() || place.endsWith(Manifest.FILE_NAME)) {
      throw new DiagnosticException(null, "the depfile " + place + " is named like a source file");
    }
    this.place = place;
    this.outputs = outputs;
    this.inputs = inputs;
    outputs.forEach(output -> before.put(output, output.toFile().lastModified()));
    names = inputs.stream().map(input -> escaped(route(input))).toList();
  }

  /** It has no comment to say so, since Ninja reads none. */
  static boolean isGenerated(String text) {
    return OUR_FIRST_LINE.matcher(text).lookingAt();
  }

  /** The empty rules, as from {@code cc -MP}, let make go on when an input has been deleted. */
  String text() {
    return outputs.stream().limit(2).map(Depfile::escaped).collect(Collectors.joining(" "))
        + ":"
        + names.stream().map(name -> " \\\n  " + name).collect(Collectors.joining())
        + "\n"
        + names.stream()
            .skip(links.containsValue(inputs.get(0)) ? 0 : 1)
            .map(name -> name + ":\n")
            .collect(Collectors.joining());
  }

  /**
   * Before 1.12, Ninja ends a path at {@code &} or {@code '}, and no spelling of {@code =} suits
   * both it and make. Both follow symbolic links, so such a file is named by one.
   */
  private Path route(Path input) {
    Path near = fromHere(input);
    if (isNameable(near)) {
      return near;
    }
    String folder = "." + place.getFileName().toString().replaceAll("[^\\w.]", "_") + ".links";
    Path link = fromHere(place).resolveSibling(folder).resolve(Helpers.checksum(near.toString()));
    links.put(link, input);
    return link;
  }

  /** A relative path leaves out whatever is awkward in the current folder's. */
  private static Path fromHere(Path path) {
    Path here = Path.of("").toAbsolutePath();
    return !isNameable(path) && path.startsWith(here) && !path.equals(here)
        ? here.relativize(path)
        : path;
  }

  private static boolean isNameable(Path path) {
    return NAMEABLE.matcher(path.toString()).matches();
  }

  /** A bare {@code =} would make the rule an assignment. */
  private static String escaped(Path path) {
    String name = path.toString();
    if (name.chars().anyMatch(c -> Character.isISOControl(c) || "\\;|".indexOf(c) >= 0)) {
      throw new DiagnosticException(null, "a depfile has no way to name " + name);
    }
    return name.replaceAll("[ #:%]", "\\\\$0").replace("$", "$$").replace("=", "$(strip =)");
  }

  void makeLinks() {
    links.forEach(
        (link, input) -> {
          try {
            Path folder = Files.createDirectories(link.resolveSibling("")).toRealPath();
            if (Files.isSymbolicLink(link)) {
              Files.delete(link);
            }
            Files.createSymbolicLink(link, folder.relativize(Sources.identity(input)));
          } catch (IOException e) {
            throw FileErrors.cannot("write", link, e);
          }
        });
  }

  /**
   * An output whose text stayed the same was not written. If it is older than an input, make would
   * run the compiler again every time, so it is marked as new. Not so for the folder that it is in:
   * the C compiler changes that too, and the two would set each other off for ever.
   */
  void satisfy() {
    for (Path output : outputs) {
      try {
        Path folder = Sources.identity(output.resolveSibling(""));
        FileTime time = Files.getLastModifiedTime(output);
        for (Path input : inputs) {
          if (Files.getLastModifiedTime(input).compareTo(time) > 0
              && !(Long.valueOf(time.toMillis()).equals(before.get(output))
                  && Sources.identity(input).equals(folder))) {
            Files.setLastModifiedTime(output, FileTime.from(Instant.now()));
          }
        }
      } catch (IOException e) {
        throw FileErrors.cannot("update", output, e);
      }
    }
  }
}
