package dev.loopless.classroom;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import dev.loopless.classroom.texts.Repetition;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.OutputFiles;
import dev.loopless.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/** Writes and reads a handout: the task, the starter, and a file that holds all of it as JSON. */
public final class HandoutFormat {
  static final String SUFFIX = ".handout.json";

  private static final int FORMAT = 1;
  private static final Pattern GRAMMAR_FILE = Pattern.compile("[^/\\\\\\p{Cc}]+\\.g4");

  /** Students keep these files, so the names of the fields are fixed. */
  private record Stored(
      int format,
      String name,
      String task,
      String grammarFile,
      String starter,
      List<String> hints,
      boolean unambiguous,
      boolean grouped,
      List<Handout.Label> labels,
      List<Repetition> repetitions) {}

  /** Where the three files were written. */
  public record Written(Path task, Path grammar, Path labels) {}

  private HandoutFormat() {}

  /** Writes a handout into a folder, or nothing if that would change a task or a grammar. */
  public static Written write(Handout handout, Path folder) {
    Written written =
        new Written(
            folder.resolve(handout.name() + ".md"),
            folder.resolve(handout.handedOut().name()),
            folder.resolve(handout.name() + SUFFIX));
    Map<Path, String> files = new LinkedHashMap<>();
    files.put(written.grammar(), handout.handedOut().text());
    files.put(written.task(), handout.task().file().text());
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
    Stored stored =
        new Stored(
            FORMAT,
            handout.name(),
            handout.task().file().text(),
            handout.handedOut().name(),
            handout.handedOut().text(),
            handout.hints(),
            handout.unambiguous(),
            handout.grouped(),
            handout.labels(),
            handout.repetitions());
    files.put(
        written.labels(), new GsonBuilder().disableHtmlEscaping().create().toJson(stored) + "\n");
    OutputFiles.write(files);
    return written;
  }

  static Handout read(Path path) {
    Stored stored;
    try {
      stored = new Gson().fromJson(SourceFile.read(path).text(), Stored.class);
    } catch (JsonParseException e) {
      throw damaged(path);
    }
    if (stored != null && stored.format() > FORMAT) {
      throw new DiagnosticException(
          Diagnostic.error(null, path + " was written by a newer loopless")
              .withHelp("upgrade loopless"));
    }
    if (stored == null || !isWhole(stored)) {
      throw damaged(path);
    }
    return new Handout(
        stored.name(),
        new Task(new SourceFile(stored.name() + ".md", stored.task())),
        new SourceFile(stored.grammarFile(), stored.starter()),
        stored.hints(),
        stored.unambiguous(),
        stored.grouped(),
        stored.labels(),
        stored.repetitions());
  }

  /** Gson leaves null wherever the file lacks a field. */
  private static boolean isWhole(Stored stored) {
    return ObjectUtils.allNotNull(
            stored.name(),
            stored.task(),
            stored.grammarFile(),
            stored.starter(),
            stored.hints(),
            stored.labels(),
            stored.repetitions())
        && GRAMMAR_FILE.matcher(stored.grammarFile()).matches()
        && !stored.labels().isEmpty()
        && stored.labels().stream().allMatch(HandoutFormat::isWhole)
        && stored.repetitions().stream().allMatch(HandoutFormat::isWhole);
  }

  private static boolean isWhole(@Nullable Repetition words) {
    return words != null
        && ObjectUtils.allNotNull(
            words.before(), words.open(), words.middle(), words.close(), words.after());
  }

  private static boolean isWhole(Handout.@Nullable Label label) {
    return label != null
        && label.text() != null
        && arePairs(label.tokens(), label.text().length() + 1)
        && arePairs(label.groups(), label.tokens().size() / 2)
        && arePairs(label.phrases(), label.tokens().size() / 2);
  }

  private static boolean arePairs(@Nullable List<Integer> numbers, int bound) {
    return numbers != null
        && numbers.size() % 2 == 0
        && numbers.stream().allMatch(number -> number != null && number >= 0 && number < bound)
        && IntStream.range(0, numbers.size() / 2)
            .allMatch(pair -> numbers.get(2 * pair) <= numbers.get(2 * pair + 1));
  }

  private static DiagnosticException damaged(Path path) {
    return new DiagnosticException(
        Diagnostic.error(null, path + " is damaged")
            .withHelp("get it again; 'loopless exercise start' writes it"));
  }
}
