package dev.loopless.lsp;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells which file a URI names. */
final class Uris {
  private Uris() {}

  /** The path of a {@code file:} URI, however much of it the editor has percent-encoded. */
  static Optional<Path> path(String uri) {
    Matcher local = Pattern.compile("(?i)file:(?://(?:localhost)?)?+(/(?!/).*)").matcher(uri);
    if (!local.matches()) {
      return Optional.empty();
    }
    try {
      String name = URLDecoder.decode(local.group(1).replace("+", "%2B"), StandardCharsets.UTF_8);
      return Optional.of(Path.of(new URI("file", null, name, null)).normalize());
    } catch (URISyntaxException | IllegalArgumentException noPath) {
      return Optional.empty();
    }
  }

  /**
   * Whether a document is a local file, or a text that has no file yet, which Neovim calls {@code
   * file://}. Any other, such as an old version from Git, lies among no files that we can read.
   */
  static boolean isServed(String uri) {
    return path(uri).isPresent() || uri.startsWith("untitled:") || uri.equals("file://");
  }

  /** A document's path, or for one such as {@code untitled:Untitled-1} a harmless relative name. */
  static String fileName(String uri) {
    return path(uri).map(Path::toString).orElseGet(() -> uri.replaceAll("[^\\w.-]+", "-"));
  }
}
