package dev.loopless.highlight.token;

import dev.loopless.highlight.automaton.Acceptance;
import dev.loopless.highlight.automaton.Dfa;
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

  private final RuleAutomata lexicon;
  private final Enclosures enclosures;

  Inference(RuleAutomata lexicon) {
    this.lexicon = lexicon;
    enclosures = new Enclosures(lexicon);
  }

  /** A kind for each form of a rule's texts, given with the shortest first. */
  Map<TextForm, InferredKind> ofEach(TokenRule rule, Map<TextForm, Dfa<Acceptance>> texts) {
    TextShape whole = lexicon.shape(rule);
    Optional<InferredKind> enclosed = enclosures.of(rule);
    boolean isSpelledOut = spelledOut(whole).isPresent();
    Optional<InferredKind> named = named(rule, whole, texts.keySet());
    Map<TextForm, InferredKind> verdicts = new LinkedHashMap<>();
    texts.forEach(
        (form, dfa) -> {
          TextShape shape = new TextShape(dfa, lexicon.alphabet());
          Optional<InferredKind> spelled = spelledOut(shape);
          Optional<InferredKind> shortest =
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
  private static boolean isStubOfAnother(TextForm form, Set<TextForm> all) {
    return form == TextForm.SIGNS && all.contains(TextForm.NUMERAL);
  }

  private Optional<InferredKind> blank(TokenRule rule, TextShape shape) {
    return verdict(Kind.PLAIN, "it is white space")
        .filter(
            plain ->
                !shape.example().isEmpty()
                    && shape.isMadeOf(TextShape::isBlank)
                    && !enclosures.isInside(rule));
  }

  /** Many grammars call any word a {@code STRING}, and that is not to be believed. */
  private Optional<InferredKind> named(TokenRule rule, TextShape shape, Set<TextForm> forms) {
    boolean isBareWord =
        !forms.contains(TextForm.QUOTED)
            && !forms.contains(TextForm.FREE)
            && shape.startsWithAny("a", "A")
            && !shape.isRunningText();
    return Names.verdict(rule.name())
        .or(() -> Names.verdict(lexicon.typeName(rule.commands().type())))
        .filter(named -> named.kind() != Kind.STRING || !isBareWord);
  }

  private static Optional<InferredKind> spelledOut(TextShape shape) {
    String example = shape.example().strip();
    if (example.isEmpty() || shape.hasFreeText()) {
      return Optional.empty();
    }
    if (shape.isMadeOf(c -> PUNCTUATION.indexOf(c) >= 0 || TextShape.isBlank(c))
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
  private static InferredKind byLook(
      TokenRule rule, TextForm form, TextShape shape, Optional<InferredKind> shortest) {
    boolean hidden = rule.commands().hidden();
    if (shape.isRunningText()) {
      boolean leftover = shape.isAnyCharacter() && rule.mode() == 0 && !hidden;
      return leftover && !Names.isText(rule.name())
          ? new InferredKind(Kind.INVALID, "it takes whatever character is left over")
          : new InferredKind(Kind.PLAIN, "it is running text");
    } else if ((form == TextForm.FREE || form == TextForm.QUOTED) && hidden) {
      return new InferredKind(Kind.COMMENT, "it is free text that the parser never sees");
    } else if (form == TextForm.FREE && shape.startsLikeAComment()) {
      return new InferredKind(Kind.COMMENT, "it is free text that starts like a comment");
    } else if (form == TextForm.FREE && shape.example().matches("(?s)<([!?%]|\\p{Alpha}{2}).*>")) {
      return new InferredKind(Kind.DIRECTIVE, "it is a tag or a declaration of markup");
    } else if (form == TextForm.FREE) {
      return shortest.orElse(new InferredKind(Kind.STRING, "it is free text after an opening"));
    } else if (form == TextForm.QUOTED) {
      return new InferredKind(Kind.STRING, "it is in quotes");
    } else if (form == TextForm.NUMERAL || form == TextForm.SIGNS) {
      return new InferredKind(Kind.NUMBER, "it starts with a digit");
    } else if (hidden || shape.example().isEmpty()) {
      return new InferredKind(
          Kind.PLAIN, hidden ? "the parser never sees it" : "nothing is known of its text");
    } else if (shape.hasFreeText()
        && shape.alwaysStarts(c -> c == '\\')
        && shape.example().length() == 2) {
      return shortest.orElse(new InferredKind(Kind.ESCAPE, "it is a backslash and any character"));
    }
    return new InferredKind(Kind.IDENTIFIER, "it is a class of words");
  }

  private static Optional<InferredKind> verdict(Kind kind, String reason) {
    return Optional.of(new InferredKind(kind, reason));
  }
}
