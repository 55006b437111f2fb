package dev.loopless.classroom;

import dev.loopless.source.DiagnosticException;
import dev.loopless.source.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells from a class's files who handed in what. Each entry of the class's folder is a student, and
 * gets a row whatever it holds: a row too many is seen at once, and a missing one is not.
 */
public final class Submissions {
  /** What file managers and archivers leave behind, besides hidden files. */
  private static final Set<String> LITTER = Set.of("__MACOSX", "Thumbs.db", "desktop.ini");

  private static final int NAMES_SHOWN = 3;

  private final Reaches reaches;

  public Submissions(Assignment assignment) {
    reaches = new Reaches(assignment);
  }

  /** The submissions in some files and in some folders of a class, in the order of their names. */
  public List<Submission> ofClass(List<Path> places) {
    places.forEach(Submissions::requireExisting);
    Path first = places.get(0);
    if (places.size() == 1 && !Files.isDirectory(first)) {
      return List.of(alone(first));
    }
    if (places.size() == 1 && entries(first).isEmpty()) {
      throw new DiagnosticException(null, "there is no .g4 file in " + first);
    }
    List<Path> files = places.stream().filter(Submissions::isPlainFile).distinct().toList();
    Map<Path, Submission> found = new LinkedHashMap<>();
    for (Path place : places) {
      List<Submission> here = Files.isDirectory(place) ? inClassFolder(place) : loose(place, files);
      if (places.size() > 1 && here.size() <= 1 && isFolder(place) && !hasSubfolder(place)) {
        // As in "class/*", which names each student's folder.
        here = ofStudent(place);
      }
      here.forEach(submission -> found.putIfAbsent(submission.path(), submission));
    }
    return List.copyOf(found.values());
  }

  /** The one submission in a file, or in a folder that holds one student's files. */
  public Submission ofOneStudent(Path place, String usualName) {
    requireExisting(place);
    if (!Files.isDirectory(place)) {
      return alone(place);
    }
    List<Submission> all = ofStudent(place);
    List<Submission> chosen =
        all.size() == 1
            ? all
            : all.stream().filter(each -> name(each.path()).equals(usualName)).toList();
    return chosen.size() == 1
        ? chosen.get(0)
        : new Submission.Missing(
            name(place),
            place,
            "there are several grammars; hand in one, or call one " + usualName);
  }

  /** What a file that is checked alone may use. It need not exist yet. */
  public Submission.Reach reachOf(Path file) {
    return reaches.alone(file);
  }

  private Submission alone(Path file) {
    return Files.isSymbolicLink(file) && reaches.isReference(file)
        ? notAFile(stem(file), file)
        : new Submission.Grammar(stem(file), file, reaches.alone(file));
  }

  private List<Submission> inClassFolder(Path folder) {
    List<Path> entries = entries(folder);
    List<Path> grammars =
        entries.stream().filter(entry -> isNamedAsGrammar(entry) && isPlainFile(entry)).toList();
    List<Submission> found = new ArrayList<>();
    for (Path entry : entries) {
      if (isFolder(entry)) {
        found.addAll(isSection(entry) ? inClassFolder(entry) : ofStudent(entry));
      } else if (isNamedAsGrammar(entry) || !isPlainFile(entry)) {
        found.addAll(loose(entry, grammars));
      } else {
        found.add(new Submission.Missing(stem(entry), entry, "the name does not end in .g4"));
      }
    }
    return found;
  }

  /** A folder of students' folders, as an export or a section of a course is. */
  private static boolean isSection(Path folder) {
    List<Path> holders =
        entriesIfReadable(folder).stream().filter(entry -> !grammarsIn(entry).isEmpty()).toList();
    return holders.stream().allMatch(Submissions::isFolder)
        && (holders.size() > 1 || holders.stream().anyMatch(Submissions::isSection));
  }

  private List<Submission> loose(Path file, List<Path> others) {
    if (!isPlainFile(file)) {
      return List.of(notAFile(stem(file), file));
    }
    return reaches.servesAnother(file, others)
        ? List.of()
        : List.of(new Submission.Grammar(student(file, others), file, reaches.among(file, others)));
  }

  /** Files of one name in several folders are told apart by their folders. */
  private static String student(Path file, List<Path> others) {
    return others.stream().anyMatch(other -> !other.equals(file) && name(other).equals(name(file)))
        ? name(file.toAbsolutePath().resolveSibling("").normalize())
        : stem(file);
  }

  /** Each grammar in a student's folder that is not a part of another. */
  private List<Submission> ofStudent(Path folder) {
    String student = name(folder.toAbsolutePath().normalize());
    List<Path> grammars = grammarsUnder(folder);
    if (grammars.isEmpty()) {
      return List.of(new Submission.Missing(student, folder, whyNoGrammar(folder)));
    }
    List<Path> files = grammars.stream().filter(Submissions::isPlainFile).toList();
    List<Path> whole =
        grammars.stream().filter(file -> reaches.users(file, files).isEmpty()).toList();
    return (whole.isEmpty() ? grammars : whole)
        .stream()
            .map(
                file ->
                    isPlainFile(file)
                        ? new Submission.Grammar(student, file, reaches.inside(folder))
                        : notAFile(student, file))
            .toList();
  }

  private static String whyNoGrammar(Path folder) {
    try {
      List<String> names = entries(folder).stream().map(Submissions::name).toList();
      return names.isEmpty()
          ? "the folder is empty"
          : "there is no .g4 file, only "
              + String.join(", ", names.subList(0, Math.min(NAMES_SHOWN, names.size())))
              + (names.size() > NAMES_SHOWN ? " and others" : "");
    } catch (DiagnosticException unreadable) {
      return unreadable.diagnostics().get(0).message();
    }
  }

  /** A link could lead to anyone's work, and reading a pipe or a device might never end. */
  private static Submission notAFile(String student, Path path) {
    return new Submission.Missing(
        student, path, "this is a link or a special file, so it is not read");
  }

  private static List<Path> grammarsIn(Path entry) {
    if (isFolder(entry)) {
      return grammarsUnder(entry);
    }
    return isNamedAsGrammar(entry) ? List.of(entry) : List.of();
  }

  private static List<Path> grammarsUnder(Path folder) {
    return entriesIfReadable(folder).stream().flatMap(entry -> grammarsIn(entry).stream()).toList();
  }

  private static boolean hasSubfolder(Path folder) {
    return entriesIfReadable(folder).stream().anyMatch(Submissions::isFolder);
  }

  private static List<Path> entriesIfReadable(Path folder) {
    return Files.isReadable(folder) ? entries(folder) : List.of();
  }

  private static List<Path> entries(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> !name(entry).startsWith(".") && !LITTER.contains(name(entry)))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw FileErrors.cannot("read", folder, e);
    }
  }

  private static void requireExisting(Path place) {
    if (!Files.exists(place, LinkOption.NOFOLLOW_LINKS)) {
      throw FileErrors.cannot("read", place, new NoSuchFileException(place.toString()));
    }
  }

  private static boolean isFolder(Path path) {
    return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS);
  }

  private static boolean isPlainFile(Path path) {
    return Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS);
  }

  private static boolean isNamedAsGrammar(Path path) {
    return name(path).toLowerCase(Locale.ROOT).endsWith(".g4");
  }

  private static String stem(Path file) {
    return name(file).replaceFirst("(?i)(\\.g4)?\\.[^.]*$", "");
  }

  static String name(Path path) {
    return String.valueOf(path.getFileName());
  }
}
