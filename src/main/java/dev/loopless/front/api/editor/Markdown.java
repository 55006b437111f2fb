package dev.loopless.front.api.editor;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;

/** Puts together the text of hovers and documentation. */
public final class Markdown {
  private static final Pattern CODE =
      Pattern.compile("(?ms)^(`{3,})[^`\\n]*\\n(.*?)\\n\\1$|(`++)([^\\n]+?)\\3");

  private Markdown() {}

  /** The text without the marks around its code. The rest of Markdown reads well as it is. */
  public static String plain(String markdown) {
    return CODE.matcher(markdown).replaceAll("$2$4");
  }

  /** A code block, whose fence is longer than any that the code holds. */
  public static String code(String language, String code) {
    String fence = "```";
    while (code.contains(fence)) {
      fence += "`";
    }
    return fence + language + "\n" + code + "\n" + fence;
  }

  /** Joins those that are not empty. */
  public static String paragraphs(String... paragraphs) {
    return Stream.of(paragraphs)
        .filter(paragraph -> !paragraph.isEmpty())
        .collect(Collectors.joining("\n\n"));
  }

  public static MarkupContent content(String markdown) {
    return new MarkupContent(MarkupKind.MARKDOWN, markdown);
  }
}
