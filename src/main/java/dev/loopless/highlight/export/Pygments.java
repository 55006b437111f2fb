package dev.loopless.highlight.export;

import static java.util.stream.Collectors.joining;

import dev.loopless.highlight.machine.ColourPattern;
import dev.loopless.highlight.machine.Mode;
import dev.loopless.highlight.regex.RegexPrinter;
import dev.loopless.highlight.token.Effect;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes a Pygments lexer. Its states and their stack are the modes as they are. */
record Pygments(Title title, RegexPrinter printer, List<Mode> modes) {
  private static final String MODULE =
      """
      # %1$s
      from pygments.lexer import RegexLexer, default
      from pygments.token import Comment, Error, Keyword, Name, Number, Operator, Punctuation, String, Text

      __all__ = ['%2$sLexer']


      class %2$sLexer(RegexLexer):
          name = '%2$s'
          aliases = ['%3$s']
          filenames = [%4$s]

          tokens = {
      %5$s    }

          def get_tokens_unprocessed(self, text, stack=('root',)):
              # The patterns end a line with \\n alone, so they read a copy without CRLF.
              end = 0
              for _, kind, piece in super().get_tokens_unprocessed(text.replace('\\r\\n', '\\n'), stack):
                  start = end
                  *lines, rest = piece.split('\\n')
                  for _ in lines:
                      end = text.index('\\n', end) + 1
                  end += len(rest)
                  yield start, kind, text[start:end]


      # The name that `pygmentize -x -l FILE.py` looks for.
      CustomLexer = %2$sLexer
      """;

  String write() {
    StringBuilder states = new StringBuilder();
    for (int mode = 0; mode < modes.size(); mode++) {
      states.append("        ").append(state(mode)).append(": [\n");
      for (ColourPattern pattern : modes.get(mode).patterns()) {
        states.append("            ").append(rule(pattern)).append(",\n");
      }
      states.append("        ],\n");
    }
    String globs = title.extensions().stream().map(e -> "'*." + e + "'").collect(joining(", "));
    return MODULE.formatted(title.notice(), title.name(), title.id(), globs, states);
  }

  private String rule(ColourPattern pattern) {
    if (pattern.isFallback()) {
      return "default(" + transition(pattern.effect()) + ")";
    }
    String match = "r'" + printer.print(pattern.regex()) + "', " + pattern.kind().pygmentsToken();
    return "("
        + match
        + (pattern.effect().equals(Effect.NONE) ? "" : ", " + transition(pattern.effect()))
        + ")";
  }

  private String transition(Effect effect) {
    List<String> steps = new ArrayList<>(Collections.nCopies(effect.pops(), "'#pop'"));
    effect.pushes().forEach(mode -> steps.add(state(mode)));
    return steps.size() == 1 ? steps.get(0) : "(" + String.join(", ", steps) + ")";
  }

  /** The prefix keeps a mode named {@code root} apart from the state in which Pygments starts. */
  private String state(int mode) {
    return mode == 0 ? "'root'" : "'in " + modes.get(mode).name() + "'";
  }
}
