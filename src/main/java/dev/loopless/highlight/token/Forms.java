package dev.loopless.highlight.token;

import dev.loopless.highlight.automaton.Acceptance;
import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.SymbolClasses;
import dev.loopless.highlight.automaton.WorkLimit;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the texts of a rule by their form. It goes by the automaton and not by how the rule is
 * written, so it finds alternatives within brackets and fragments too, and the forms never overlap.
 */
final class Forms {
  /** A state of the rule, and the form of what led there. */
  private record Reading(int state, TextForm form, boolean isEscaped) {}

  private static final Reading START = new Reading(0, TextForm.BLANK, false);

  private final SymbolClasses alphabet;
  private final WorkLimit budget;
  private final BitSet letters;
  private final BitSet digits;
  private final BitSet quotes;
  private final BitSet signs;

  Forms(SymbolClasses alphabet, WorkLimit budget) {
    this.alphabet = alphabet;
    this.budget = budget;
    letters = new BitSet();
    IntStream.concat(
            IntStream.rangeClosed('A', 'z'), alphabet.characters().stream().map(alphabet::example))
        .filter(Character::isLetter)
        .forEach(letter -> letters.set(alphabet.symbol(letter)));
    digits = alphabet.symbols("0123456789");
    quotes = alphabet.symbols(TextShape.QUOTES);
    signs = alphabet.symbols("+-.");
  }

  /** The forms of a rule's texts, that of the shortest first. */
  List<TextForm> of(Dfa<Acceptance> dfa) {
    return explore(dfa, Reading::form).labels();
  }

  /** The form of one text that a rule matches. */
  TextForm of(Dfa<Acceptance> dfa, String text) {
    Reading reading = START;
    for (int character : text.codePoints().toArray()) {
      Reading next = step(dfa, reading, alphabet.symbol(character));
      if (next == null) {
        break;
      }
      reading = next;
    }
    return reading.form();
  }

  /** The automaton of just those texts of a rule that have some forms. */
  Dfa<Acceptance> only(Set<TextForm> forms, Dfa<Acceptance> dfa) {
    return explore(dfa, reading -> forms.contains(reading.form()) ? Acceptance.TOKEN : null);
  }

  private <L> Dfa<L> explore(Dfa<Acceptance> dfa, Function<Reading, @Nullable L> labels) {
    return Dfa.explore(
        START,
        new Dfa.Behaviour<Reading, L>() {
          @Override
          public @Nullable L label(Reading reading) {
            return dfa.label(reading.state()) == null ? null : labels.apply(reading);
          }

          @Override
          public BitSet symbols(Reading reading) {
            return dfa.symbols(reading.state());
          }

          @Override
          public @Nullable Reading next(Reading reading, int symbol) {
            return step(dfa, reading, symbol);
          }
        },
        budget);
  }

  private @Nullable Reading step(Dfa<Acceptance> dfa, Reading from, int symbol) {
    for (Dfa.Edge edge : dfa.edges(from.state())) {
      if (edge.symbols().get(symbol)) {
        TextForm form =
            symbol == SymbolClasses.END_OF_FILE ? from.form() : after(from, edge, symbol);
        boolean escapes = !from.isEscaped() && symbol == alphabet.symbol('\\');
        // Any character may follow a backslash, in a name too, so that is no sign of free text.
        TextShape shape = new TextShape(dfa, alphabet);
        boolean isFree =
            (!from.isEscaped() && shape.isFree(from.state()))
                || (!escapes && shape.isFree(edge.target()));
        if (isFree && form != TextForm.NUMERAL && form != TextForm.QUOTED) {
          form = form == TextForm.PRIMED ? TextForm.QUOTED : TextForm.FREE;
        }
        return new Reading(edge.target(), form, escapes);
      }
    }
    return null;
  }

  /** A digit, an underscore or a quote counts as a letter where the rule treats it as one. */
  private TextForm after(Reading from, Dfa.Edge edge, int symbol) {
    TextForm form = from.form();
    if (form == TextForm.NUMERAL || form == TextForm.QUOTED || form == TextForm.FREE) {
      return form;
    } else if (form == TextForm.PRIMED) {
      return TextForm.QUOTED;
    } else if (from.isEscaped() || edge.symbols().intersects(letters)) {
      return TextForm.WORD;
    } else if (quotes.get(symbol)) {
      return TextForm.PRIMED;
    } else if (digits.get(symbol)) {
      return form == TextForm.BLANK || form == TextForm.SIGNS ? TextForm.NUMERAL : TextForm.WORD;
    } else if (form == TextForm.WORD || TextShape.isBlank(alphabet.example(symbol))) {
      return form;
    }
    return signs.get(symbol) && form != TextForm.SYMBOLS ? TextForm.SIGNS : TextForm.SYMBOLS;
  }
}
