package dev.loopless.highlight.export;

import dev.loopless.highlight.automaton.WorkLimit;
import dev.loopless.highlight.machine.Frames;
import dev.loopless.highlight.machine.Mode;
import dev.loopless.highlight.machine.Reach;
import dev.loopless.highlight.machine.Translator;
import dev.loopless.highlight.regex.Dialect;
import dev.loopless.highlight.regex.RegexPrinter;
import dev.loopless.highlight.token.Kinds;
import dev.loopless.highlight.token.RuleAutomata;
import dev.loopless.source.Diagnostic;
import java.util.List;
import java.util.Set;

/** The kinds of definition that can be exported. */
public enum Format {
  TEXTMATE(Reach.LINE, Dialect.ONIGURUMA),

  /** Vim can match across lines, but does not redraw such a match when a later line changes. */
  VIM(Reach.LINE, Dialect.VIM),

  PYGMENTS(Reach.FILE, Dialect.PYTHON);

  private final Reach reach;
  private final Dialect dialect;

  Format(Reach reach, Dialect dialect) {
    this.reach = reach;
    this.dialect = dialect;
  }

  /** Writes a definition, and names in {@code warnings} what it cannot express. */
  public String write(
      Title title, RuleAutomata lexicon, Kinds kinds, WorkLimit budget, Set<Diagnostic> warnings) {
    List<Mode> modes = new Translator(lexicon, kinds, reach, budget, warnings).modes();
    RegexPrinter printer = new RegexPrinter(dialect, lexicon.alphabet(), budget);
    return switch (this) {
      case TEXTMATE -> new TextMate(title, printer, Frames.of(modes, budget, warnings)).write();
      case VIM ->
          new Vim(title, printer, lexicon.alphabet(), Frames.of(modes, budget, warnings))
              .write(warnings);
      case PYGMENTS -> new Pygments(title, printer, modes).write();
    };
  }
}
