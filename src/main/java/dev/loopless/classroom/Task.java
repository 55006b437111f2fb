package dev.loopless.classroom;

import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;

/** A task in Markdown. Its first line is the title, and it may hold examples to check. */
public record Task(SourceFile file) {
  /** A line of a fenced block tagged {@code accept} or {@code reject}. */
  public record Example(Span line, boolean accepted) {}

  public String title() {
    return file.text().strip().lines().findFirst().orElse("").replaceFirst("^#+", "").strip();
  }

  public List<Example> examples() {
    List<Example> examples = new ArrayList<>();
    String tag = "";
    for (int line = 1; line <= file.lineCount(); line++) {
      String text = file.lineText(line);
      if (text.startsWith("```")) {
        tag = text.substring("```".length()).strip();
      } else if (tag.equals("accept") || tag.equals("reject")) {
        examples.add(new Example(file.lineSpan(line), tag.equals("accept")));
      }
    }
    return examples;
  }
}
