package dev.loopless.highlight.token;

import dev.loopless.highlight.automaton.Alphabet;
import dev.loopless.highlight.automaton.Budget;
import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.Ending;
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
  private record Reading(int state, Form form, boolean isEscaped) {}

  private static final Reading START = new Reading(0, Form.BLANK, false);

  private final Alphabet alphabet;
  private final Budget budget;
  private final BitSet letters;
  private final BitSet digits;
  private final BitSet quotes;
  private final BitSet signs;

  Forms(Alphabet alphabet, Budget budget) {
    this.alphabet = alphabet;
    this.budget = budget;
    letters = new BitSet();
    IntStream.concat(
            IntStream.rangeClosed('A', 'z'), alphabet.characters().stream().map(alphabet::example))
        .filter(Character::isLetter)
        .forEach(letter -> letters.set(alphabet.symbol(letter)));
    digits = alphabet.symbols("0123456789");
    quotes = alphabet.symbols(Shape.QUOTES);
    signs = alphabet.symbols("+-.");
  }

  /** The forms of a rule's texts, that of the shortest first. */
  List<Form> of(Dfa<Ending> dfa) {
    return explore(dfa, Reading::form).labels();
  }

  /** The form of one text that a rule matches. */
  Form of(Dfa<Ending> dfa, String text) {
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
  Dfa<Ending> only(Set<Form> forms, Dfa<Ending> dfa) {
    return explore(dfa, reading -> forms.contains(reading.form()) ? Ending.TOKEN : null);
  }

  private <L> Dfa<L> explore(Dfa<Ending> dfa, Function<Reading, @Nullable L> labels) {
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

  private @Nullable Reading step(Dfa<Ending> dfa, Reading from, int symbol) {
    for (Dfa.Edge edge : dfa.edges(from.state())) {
      if (edge.symbols().get(symbol)) {
        Form form = symbol == Alphabet.END_OF_FILE ? from.form() : after(from, edge, symbol);
        boolean escapes = !from.isEscaped() && symbol == alphabet.symbol('\\');
        // Any character may follow a backslash, in a name too, so that is no sign of free text.
        Shape shape = new Shape(dfa, alphabet);
        boolean isFree =
            (!from.isEscaped() && shape.isFree(from.state()))
                || (!escapes && shape.isFree(edge.target()));
        if (isFree && form != Form.NUMERAL && form != Form.QUOTED) {
          form = form == Form.PRIMED ? Form.QUOTED : Form.FREE;
        }
        return new Reading(edge.target(), form, escapes);
      }
    }
    return null;
  }

  /** A digit, an underscore or a quote counts as a letter where the rule treats it as one. */
  private Form after(Reading from, Dfa.Edge edge, int symbol) {
    Form form = from.form();
    if (form == Form.NUMERAL || form == Form.QUOTED || form == Form.FREE) {
      return form;
    } else if (form == Form.PRIMED) {
      return Form.QUOTED;
    } else if (from.isEscaped() || edge.symbols().intersects(letters)) {
      return Form.WORD;
    } else if (quotes.get(symbol)) {
      return Form.PRIMED;
    } else if (digits.get(symbol)) {
      return form == Form.BLANK || form == Form.SIGNS ? Form.NUMERAL : Form.WORD;
    } else if (form == Form.WORD || Shape.isBlank(alphabet.example(symbol))) {
      return form;
    }
    return signs.get(symbol) && form != Form.SYMBOLS ? Form.SIGNS : Form.SYMBOLS;
  }
}
