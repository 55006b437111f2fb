package dev.loopless.source;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;

/** Says in plain words why a file could not be used. */
public final class FileErrors {
  private FileErrors() {}

  /** For example "cannot read ekf.mx: no such file". */
  public static DiagnosticException cannot(String verb, Path path, IOException cause) {
    return new DiagnosticException(null, "cannot " + verb + " " + path + ": " + reason(cause));
  }

  private static String reason(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof FileAlreadyExistsException || cause instanceof NotDirectoryException) {
      return cause.getMessage() + " is not a folder";
    }
    return String.valueOf(
        cause instanceof FileSystemException known ? known.getReason() : cause.getMessage());
  }
}
