package dev.loopless.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes the results of a command so that a failure leaves existing files as they were. */
public final class OutputFiles {
  private OutputFiles() {}

  /**
   * Drafts every file beside its place, then renames the drafts. A file that already has its text
   * is not touched, so that build tools see no change.
   */
  public static void write(Map<Path, String> texts) {
    Map<Path, Path> drafts = new LinkedHashMap<>();
    Path current = Path.of("");
    try {
      for (Map.Entry<Path, String> file : texts.entrySet()) {
        current = file.getKey();
        draft(current, file.getValue().getBytes(UTF_8), drafts);
      }
      for (Map.Entry<Path, Path> draft : drafts.entrySet()) {
        current = draft.getKey();
        Files.move(draft.getValue(), current, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      drafts.values().forEach(draft -> draft.toFile().delete());
      throw FileErrors.cannot("write", current, e);
    }
  }

  private static void draft(Path path, byte[] bytes, Map<Path, Path> drafts) throws IOException {
    Path place = path.toAbsolutePath();
    if (Files.exists(place)) {
      if (!Files.isRegularFile(place)) {
        throw new FileSystemException(path.toString(), null, "it is not a regular file");
      }
      if (Arrays.equals(Files.readAllBytes(place), bytes)) {
        return;
      }
      place = place.toRealPath();
    }
    Path draft =
        place.resolveSibling("." + place.getFileName() + "." + ProcessHandle.current().pid());
    Path folder = draft.resolveSibling("");
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    drafts.put(place, draft);
    Files.write(draft, bytes);
  }
}
