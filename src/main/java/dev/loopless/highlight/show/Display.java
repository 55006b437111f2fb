package dev.loopless.highlight.show;

import dev.loopless.highlight.token.Kind;
import dev.loopless.source.Printable;
import dev.loopless.source.SourceFile;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/** The ways to show a coloured file. */
public enum Display {
  /** For a terminal. Each line sets its own colours, so that a pager can start anywhere. */
  ANSI {
    @Override
    String paint(String text, Kind kind) {
      String codes = Style.of(kind).ansi();
      return codes.isEmpty() ? text : LINE.matcher(text).replaceAll("\033[" + codes + "m$0\033[0m");
    }

    @Override
    String frame(SourceFile file, String body) {
      return body;
    }
  },

  /** A page that needs no other file. Its style and its {@code pre} can be pasted into another. */
  HTML {
    @Override
    String paint(String text, Kind kind) {
      String escaped = StringEscapeUtils.escapeXml10(text);
      return kind == Kind.PLAIN
          ? escaped
          : "<span class=\"" + kind.label() + "\">" + escaped + "</span>";
    }

    /** A browser drops one line end after {@code <pre>}, but none after {@code <code>}. */
    @Override
    String frame(SourceFile file, String body) {
      return """
          <!DOCTYPE html>
          <html>
          <head>
          <meta charset="utf-8">
          <meta name="color-scheme" content="light dark">
          <title>%s</title>
          <style>
          %s</style>
          </head>
          <body>
          <pre class="loopless"><code>%s</code></pre>
          </body>
          </html>
          """
          .formatted(StringEscapeUtils.escapeXml10(file.name()), Style.sheet(), body);
    }
  };

  private static final Pattern LINE = Pattern.compile("[^\n]+");

  abstract String paint(String text, Kind kind);

  abstract String frame(SourceFile file, String body);

  public String show(SourceFile file, List<Piece> pieces) {
    int[] text = file.text().codePoints().toArray();
    StringBuilder body = new StringBuilder();
    for (Piece piece : pieces) {
      String own =
          new String(text, piece.span().start(), piece.span().end() - piece.span().start());
      body.append(paint(Printable.of(own), piece.kind()));
    }
    return frame(file, body.toString());
  }
}
