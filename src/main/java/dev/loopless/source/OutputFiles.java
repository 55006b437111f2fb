package dev.loopless.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;

/** Writes the results of a command: all of them, or after a failure or an interrupt none. */
public final class OutputFiles {
  /** As many symbolic links in a row as Linux follows. */
  private static final int MOST_LINKS = 40;

  /** Held while files are written. A signal's shutdown waits for it, and never gives it back. */
  private static final Semaphore WRITING = new Semaphore(1);

  static {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(WRITING::acquireUninterruptibly));
    } catch (IllegalStateException alreadyShuttingDown) {
      WRITING.acquireUninterruptibly();
    }
  }

  private OutputFiles() {}

  /**
   * Drafts every file beside its place, then renames the drafts. A file that already has its text
   * is not touched, so that build tools see no change. One that is replaced keeps its mode, and a
   * symbolic link stays one.
   */
  public static void write(Map<Path, String> texts) {
    Map<Path, Path> drafts = new LinkedHashMap<>();
    Path current = Path.of("");
    WRITING.acquireUninterruptibly();
    try {
      for (Map.Entry<Path, String> file : texts.entrySet()) {
        current = file.getKey();
        draft(behindLinks(current), file.getValue().getBytes(UTF_8), drafts);
      }
      for (Map.Entry<Path, Path> draft : drafts.entrySet()) {
        current = draft.getKey();
        Files.move(draft.getValue(), current, StandardCopyOption.ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw FileErrors.cannot("write", current, e);
    } finally {
      drafts.values().forEach(draft -> draft.toFile().delete());
      WRITING.release();
    }
  }

  /** Where a path leads, even if nothing is there yet. */
  private static Path behindLinks(Path path) throws IOException {
    Path place = path.toAbsolutePath();
    for (int links = 0; Files.isSymbolicLink(place); links++) {
      if (links == MOST_LINKS) {
        throw new FileSystemException(path.toString(), null, "its symbolic links form a loop");
      }
      place = place.resolveSibling(Files.readSymbolicLink(place));
    }
    return place;
  }

  private static void draft(Path place, byte[] bytes, Map<Path, Path> drafts) throws IOException {
    boolean replaces = Files.exists(place);
    if (replaces && !Files.isRegularFile(place)) {
      throw new FileSystemException(place.toString(), null, "it is not a regular file");
    }
    if (replaces && Arrays.equals(Files.readAllBytes(place), bytes)) {
      return;
    }
    Path draft =
        place.resolveSibling("." + place.getFileName() + "." + ProcessHandle.current().pid());
    Path folder = draft.resolveSibling("");
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    drafts.put(place, draft);
    Files.write(draft, bytes);
    if (replaces) {
      copyMode(place, draft);
    }
  }

  /** Some file systems give every file one mode, and refuse to set it. */
  private static void copyMode(Path from, Path to) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
    if (view != null) {
      Set<PosixFilePermission> mode = Files.getPosixFilePermissions(from);
      if (!mode.equals(view.readAttributes().permissions())) {
        view.setPermissions(mode);
      }
    }
  }
}
