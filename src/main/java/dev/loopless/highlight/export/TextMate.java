package dev.loopless.highlight.export;

import static java.util.stream.Collectors.joining;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.loopless.highlight.machine.ColourPattern;
import dev.loopless.highlight.machine.SyntaxRegion;
import dev.loopless.highlight.regex.RegexPrinter;
import dev.loopless.highlight.token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes a TextMate grammar in JSON. A frame is a rule with {@code begin} and {@code end}. */
record TextMate(Title title, RegexPrinter printer, List<SyntaxRegion> frames) {
  /** Matches once anything has been read since the rule began. */
  private static final String AFTER_ONE_STEP = "(?!\\G)";

  /** The engine also tries a line's patterns after its line end, where no exit may match. */
  private static final String WITHIN_LINE = "(?=[\\s\\S])";

  private static final String NEVER = "(?!)";

  String write() {
    JsonObject grammar = new JsonObject();
    grammar.addProperty("comment", title.notice());
    grammar.addProperty("name", title.name());
    grammar.addProperty("scopeName", "source." + title.id());
    JsonArray fileTypes = new JsonArray();
    title.extensions().forEach(fileTypes::add);
    grammar.add("fileTypes", fileTypes);
    grammar.add("patterns", patterns(frames.get(0)));
    JsonObject repository = new JsonObject();
    for (SyntaxRegion frame : frames.subList(1, frames.size())) {
      JsonObject entry = new JsonObject();
      entry.add("patterns", patterns(frame));
      repository.add(frame.name(), entry);
    }
    grammar.add("repository", repository);
    return new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create().toJson(grammar)
        + "\n";
  }

  private JsonArray patterns(SyntaxRegion frame) {
    JsonArray rules = new JsonArray();
    for (SyntaxRegion.Step step : frame.steps()) {
      if (step.move() instanceof SyntaxRegion.Enter enter) {
        rules.add(region(step.pattern(), frames.get(enter.frame())));
      } else if (!step.pattern().isFallback()
          && (step.move() instanceof SyntaxRegion.Stay || !frame.isLoop())) {
        JsonObject rule = scoped(step.pattern().kind());
        rule.addProperty("match", printer.print(step.pattern().regex()));
        rules.add(rule);
      }
    }
    return rules;
  }

  private JsonObject region(ColourPattern begin, SyntaxRegion frame) {
    JsonObject rule = new JsonObject();
    rule.addProperty("begin", printer.print(begin.regex()));
    JsonObject beginCaptures = new JsonObject();
    beginCaptures.add("0", scoped(begin.kind()));
    rule.add("beginCaptures", beginCaptures);

    List<String> ends = new ArrayList<>();
    JsonObject endCaptures = new JsonObject();
    for (ColourPattern exit : frame.ends()) {
      ends.add("(" + WITHIN_LINE + "(?:" + printer.print(exit.regex()) + "))");
      endCaptures.add(String.valueOf(ends.size()), scoped(exit.kind()));
    }
    if (!frame.isLoop()) {
      ends.add(0, AFTER_ONE_STEP);
    }
    rule.addProperty("end", ends.isEmpty() ? NEVER : String.join("|", ends));
    rule.add("endCaptures", endCaptures);

    JsonObject include = new JsonObject();
    include.addProperty("include", "#" + frame.name());
    JsonArray patterns = new JsonArray();
    patterns.add(include);
    rule.add("patterns", patterns);
    return rule;
  }

  private JsonObject scoped(Kind kind) {
    JsonObject object = new JsonObject();
    if (kind != Kind.PLAIN) {
      object.addProperty(
          "name",
          Stream.of(kind.textMateScopes().split(" "))
              .map(scope -> scope + "." + title.id())
              .collect(joining(" ")));
    }
    return object;
  }
}
