package dev.loopless.highlight.token;

import dev.loopless.highlight.automaton.Dfa;
import dev.loopless.highlight.automaton.Ending;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Guesses the kinds of a rule's texts. The mode decides if it is the inside of a string or a
 * comment. Otherwise a set spelling speaks for itself, so {@code STRING: 'string'} is a keyword.
 * Then the name decides, and last the look of each form that the rule can match.
 */
final class Inference {
  private static final String PUNCTUATION = "()[]{},;:.";
  private static final Set<String> CONSTANTS =
      Set.of(
          "true", "false", "null", "nil", "none", "#true", "#false", "#t", "#f", ".true.",
          ".false.");

  private final Lexicon lexicon;
  private final Enclosures enclosures;

  Inference(Lexicon lexicon) {
    this.lexicon = lexicon;
    enclosures = new Enclosures(lexicon);
  }

  /** A kind for each form of a rule's texts, given with the shortest first. */
  Map<Form, Verdict> ofEach(TokenRule rule, Map<Form, Dfa<Ending>> texts) {
    Shape whole = lexicon.shape(rule);
    Optional<Verdict> enclosed = enclosures.of(rule);
    boolean isSpelledOut = spelledOut(whole).isPresent();
    Optional<Verdict> named = named(rule, whole, texts.keySet());
    Map<Form, Verdict> verdicts = new LinkedHashMap<>();
    texts.forEach(
        (form, dfa) -> {
          Shape shape = new Shape(dfa, lexicon.alphabet());
          Optional<Verdict> spelled = spelledOut(shape);
          Optional<Verdict> shortest =
              verdicts.values().stream().filter(other -> other.kind() != Kind.PLAIN).findFirst();
          verdicts.put(
              form,
              blank(rule, shape)
                  .or(() -> enclosed)
                  .or(() -> spelled.filter(word -> isSpelledOut || word.kind() == Kind.CONSTANT))
                  .or(() -> named)
                  .or(() -> spelled.filter(word -> !isStubOfAnother(form, texts.keySet())))
                  .orElseGet(() -> byLook(rule, form, shape, shortest)));
        });
    return verdicts;
  }

  /** The lone sign that {@code '-'? [0-9]*} also matches. */
  private static boolean isStubOfAnother(Form form, Set<Form> all) {
    return form == Form.SIGNS && all.contains(Form.NUMERAL);
  }

  private Optional<Verdict> blank(TokenRule rule, Shape shape) {
    return verdict(Kind.PLAIN, "it is white space")
        .filter(
            plain ->
                !shape.example().isEmpty()
                    && shape.isMadeOf(Shape::isBlank)
                    && !enclosures.isInside(rule));
  }

  /** Many grammars call any word a {@code STRING}, and that is not to be believed. */
  private Optional<Verdict> named(TokenRule rule, Shape shape, Set<Form> forms) {
    boolean isBareWord =
        !forms.contains(Form.QUOTED)
            && !forms.contains(Form.FREE)
            && shape.startsWithAny("a", "A")
            && !shape.isRunningText();
    return Names.verdict(rule.name())
        .or(() -> Names.verdict(lexicon.typeName(rule.commands().type())))
        .filter(named -> named.kind() != Kind.STRING || !isBareWord);
  }

  private static Optional<Verdict> spelledOut(Shape shape) {
    String example = shape.example().strip();
    if (example.isEmpty() || shape.hasFreeText()) {
      return Optional.empty();
    }
    if (shape.isMadeOf(c -> PUNCTUATION.indexOf(c) >= 0 || Shape.isBlank(c))
        && (example.length() == 1 || example.matches("[^:.]*"))) {
      return verdict(Kind.PUNCTUATION, "it is a bracket or a separator");
    }
    if (shape.isMadeOf(c -> !Character.isLetterOrDigit(c))) {
      return example.matches("\"\"+|''+")
          ? verdict(Kind.STRING, "it is made of quotes")
          : verdict(Kind.OPERATOR, "it is made of symbols");
    }
    if (!shape.isSpelledOut()
        || shape.startsWithAny("0", "1")
        || example.codePoints().noneMatch(Character::isLetter)) {
      return Optional.empty();
    }
    if (shape.isQuoted() && !example.matches("[`']\\w+")) {
      return verdict(Kind.STRING, "it is in quotes");
    }
    if (CONSTANTS.contains(example.toLowerCase(Locale.ROOT))) {
      return verdict(Kind.CONSTANT, "it is a well-known constant");
    }
    return example.startsWith("#") || example.startsWith("`")
        ? verdict(Kind.DIRECTIVE, "it is a spelled-out word after " + example.charAt(0))
        : verdict(Kind.KEYWORD, "it is a spelled-out word");
  }

  /**
   * The last resort.
   *
   * @param shortest the verdict on a shorter form of the same rule
   */
  private static Verdict byLook(
      TokenRule rule, Form form, Shape shape, Optional<Verdict> shortest) {
    boolean hidden = rule.commands().hidden();
    if (shape.isRunningText()) {
      boolean leftover = shape.isAnyCharacter() && rule.mode() == 0 && !hidden;
      return leftover && !Names.isText(rule.name())
          ? new Verdict(Kind.INVALID, "it takes whatever character is left over")
          : new Verdict(Kind.PLAIN, "it is running text");
    } else if ((form == Form.FREE || form == Form.QUOTED) && hidden) {
      return new Verdict(Kind.COMMENT, "it is free text that the parser never sees");
    } else if (form == Form.FREE && shape.startsLikeAComment()) {
      return new Verdict(Kind.COMMENT, "it is free text that starts like a comment");
    } else if (form == Form.FREE && shape.example().matches("(?s)<([!?%]|\\p{Alpha}{2}).*>")) {
      return new Verdict(Kind.DIRECTIVE, "it is a tag or a declaration of markup");
    } else if (form == Form.FREE) {
      return shortest.orElse(new Verdict(Kind.STRING, "it is free text after an opening"));
    } else if (form == Form.QUOTED) {
      return new Verdict(Kind.STRING, "it is in quotes");
    } else if (form == Form.NUMERAL || form == Form.SIGNS) {
      return new Verdict(Kind.NUMBER, "it starts with a digit");
    } else if (hidden || shape.example().isEmpty()) {
      return new Verdict(
          Kind.PLAIN, hidden ? "the parser never sees it" : "nothing is known of its text");
    } else if (shape.hasFreeText()
        && shape.alwaysStarts(c -> c == '\\')
        && shape.example().length() == 2) {
      return shortest.orElse(new Verdict(Kind.ESCAPE, "it is a backslash and any character"));
    }
    return new Verdict(Kind.IDENTIFIER, "it is a class of words");
  }

  private static Optional<Verdict> verdict(Kind kind, String reason) {
    return Optional.of(new Verdict(kind, reason));
  }
}
