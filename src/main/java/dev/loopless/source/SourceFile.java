package dev.loopless.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;

/**
 * The text of one file, without a byte order mark and with {@code \n} line ends. Offsets count code
 * points, as ANTLR's do. Lines and columns count from 1.
 */
public final class SourceFile {
  private final String name;
  private final String text;
  private final int length;
  private final boolean wasUtf8;

  /** Where each line starts, in code points and in UTF-16 units. */
  private final int[] lineOffsets;

  private final int[] lineIndices;

  public SourceFile(String name, String contents) {
    this(name, contents, true);
  }

  private SourceFile(String name, String contents, boolean wasUtf8) {
    this.name = name;
    this.wasUtf8 = wasUtf8;
    String unmarked = contents.startsWith("\uFEFF") ? contents.substring(1) : contents;
    // If lines end in \r alone, a first comment would otherwise swallow the whole file.
    text = unmarked.replace(unmarked.contains("\n") ? "\r\n" : "\r", "\n");
    int lines = 1;
    for (int at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) {
      lines++;
    }
    lineOffsets = new int[lines];
    lineIndices = new int[lines];
    for (int line = 1; line < lines; line++) {
      int previous = lineIndices[line - 1];
      lineIndices[line] = text.indexOf('\n', previous) + 1;
      lineOffsets[line] = lineOffsets[line - 1] + text.codePointCount(previous, lineIndices[line]);
    }
    length = text.codePointCount(0, text.length());
  }

  /** Reads UTF-8. A stray byte becomes U+FFFD: harmless in a comment, a located error elsewhere. */
  public static SourceFile read(Path path) {
    try {
      byte[] bytes = Files.readAllBytes(path);
      String contents = new String(bytes, UTF_8);
      // UTF-16 without a byte order mark decodes, but to a NUL beside every letter.
      boolean wide = bytes.length > 1 && (bytes[0] == 0 || bytes[1] == 0);
      boolean stray =
          contents.indexOf('\uFFFD') >= 0 && !Arrays.equals(contents.getBytes(UTF_8), bytes);
      return new SourceFile(path.toString(), contents, !wide && !stray);
    } catch (IOException e) {
      throw FileErrors.cannot("read", path, e);
    }
  }

  /** Reads a file that ships in the jar, beside a class or by its absolute name. */
  public static SourceFile resource(Class<?> neighbour, String name) {
    try (InputStream in = Objects.requireNonNull(neighbour.getResourceAsStream(name), name)) {
      return new SourceFile(
          name.substring(name.lastIndexOf('/') + 1), new String(in.readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  /** Whether a stretch of the text came from bytes of some other encoding than UTF-8. */
  boolean isMisread(int start, int end) {
    return !wasUtf8
        && slice(start, Math.min(length, Math.max(end, start + 1)))
            .chars()
            .anyMatch(c -> c == 0 || c == 0xFFFD);
  }

  /** The number of code points. */
  public int length() {
    return length;
  }

  public int lineCount() {
    return lineOffsets.length;
  }

  public int line(int offset) {
    int found = Arrays.binarySearch(lineOffsets, offset);
    return found >= 0 ? found + 1 : -found - 1;
  }

  public int column(int offset) {
    return offset - lineStart(line(offset)) + 1;
  }

  public int lineStart(int line) {
    return lineOffsets[line - 1];
  }

  /** One line, without its line end. */
  public String lineText(int line) {
    int end = line < lineCount() ? lineIndices[line] - 1 : text.length();
    return text.substring(lineIndices[line - 1], end);
  }

  /** The span of one line, without its line end. */
  public Span lineSpan(int line) {
    return new Span(this, lineStart(line), line < lineCount() ? lineStart(line + 1) - 1 : length);
  }

  public String slice(int start, int end) {
    return text.substring(index(start), index(end));
  }

  /** Where an offset is in {@link #text}, in UTF-16 units. */
  public int index(int offset) {
    if (length == text.length()) {
      return offset;
    }
    int line = line(offset);
    return text.offsetByCodePoints(lineIndices[line - 1], offset - lineStart(line));
  }

  @Override
  public String toString() {
    return name;
  }
}
