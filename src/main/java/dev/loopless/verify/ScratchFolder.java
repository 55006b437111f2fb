package dev.loopless.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopless.source.DiagnosticException;
import dev.loopless.source.FileErrors;
import dev.loopless.verify.Finished.Ending;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A temporary folder, and the running of other programs whose files go there. */
public final class ScratchFolder implements AutoCloseable {
  /** A program that prints without end would fill the disk well within its time limit. */
  static final int MOST_PRINTED_MB = 128;

  private static final long MILLIS_BETWEEN_LOOKS = 50;

  private final Path folder;

  public ScratchFolder() {
    try {
      folder = Files.createTempDirectory("loopless");
    } catch (IOException e) {
      throw FileErrors.cannot("make a folder in", Path.of(System.getProperty("java.io.tmpdir")), e);
    }
  }

  public Path path(String name) {
    return folder.resolve(name);
  }

  public Path write(String name, String text) {
    return write(name, text.getBytes(UTF_8));
  }

  public Path write(String name, byte[] bytes) {
    try {
      return Files.write(path(name), bytes);
    } catch (IOException e) {
      throw FileErrors.cannot("write", path(name), e);
    }
  }

  public byte[] read(String name) {
    try {
      return Files.readAllBytes(path(name));
    } catch (IOException e) {
      throw FileErrors.cannot("read", path(name), e);
    }
  }

  /**
   * Runs a program from the current folder, with no input. Past the limit of time or of output, it
   * and its descendants are killed.
   *
   * @throws DiagnosticException if it cannot be started
   */
  public Finished run(List<String> command, Duration limit) {
    Process process = null;
    try {
      process =
          new ProcessBuilder(command)
              .redirectInput(write("stdin", "").toFile())
              .redirectOutput(path("stdout").toFile())
              .redirectError(path("stderr").toFile())
              .start();
      Ending ending = await(process, limit);
      return ending == Ending.EXITED
          ? new Finished(ending, process.exitValue(), text("stdout"), text("stderr"))
          : new Finished(ending, -1, "", "");
    } catch (IOException e) {
      Throwable reason = e.getCause() != null ? e.getCause() : e;
      throw new DiagnosticException(
          null, "cannot run " + command.get(0) + ": " + reason.getMessage());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while running " + command.get(0), e);
    } finally {
      if (process != null && process.isAlive()) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }

  private Ending await(Process process, Duration limit) throws IOException, InterruptedException {
    long start = System.nanoTime();
    while (true) {
      boolean exited = process.waitFor(MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS);
      if (Files.size(path("stdout")) + Files.size(path("stderr")) > MOST_PRINTED_MB * 1_000_000L) {
        return Ending.PRINTED_TOO_MUCH;
      }
      if (exited || System.nanoTime() - start > limit.toNanos()) {
        return exited ? Ending.EXITED : Ending.TIMED_OUT;
      }
    }
  }

  @Override
  public void close() {
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).forEach(file -> file.toFile().delete());
    } catch (IOException e) {
      throw FileErrors.cannot("remove", folder, e);
    }
  }

  private String text(String name) {
    return new String(read(name), UTF_8);
  }
}
