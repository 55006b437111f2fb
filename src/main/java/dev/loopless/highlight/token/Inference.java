package dev.loopless.highlight.token;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Guesses a rule's kind. A set spelling speaks for itself, so {@code STRING: 'string'} is a
 * keyword. Otherwise the mode decides if it is the inside of a string or a comment, then the name,
 * then the shape.
 */
final class Inference {
  private static final String QUOTES = "\"'`";
  private static final String PUNCTUATION = "()[]{},;:.";
  private static final String[] COMMENT_OPENERS = {
    "/*", "//", "(*", "{-", "<!--", "--", "#", ";", "%"
  };
  private static final Set<String> CONSTANTS = Set.of("true", "false", "null", "nil", "none");

  private final Lexicon lexicon;

  /** For each mode, the string or comment that it is the inside of, if any. */
  private final List<Optional<Kind>> enclosures = new ArrayList<>();

  Inference(Lexicon lexicon) {
    this.lexicon = lexicon;
    enclosures.add(Optional.empty());
    for (int mode = 1; mode < lexicon.modeNames().size(); mode++) {
      enclosures.add(enclosure(mode));
    }
  }

  /** The kind of a rule's tokens, whose type may have another name than the rule. */
  Kind kind(TokenRule rule, String name) {
    Shape shape = shape(rule);
    if (!shape.example().isEmpty()
        && shape.isMadeOf(Inference::isBlank)
        && enclosures.get(rule.mode()).isEmpty()) {
      return Kind.PLAIN;
    }
    return enclosed(rule, shape, name)
        .or(() -> spelledOut(shape))
        .or(() -> Names.kind(name))
        .orElseGet(() -> byShape(rule, shape));
  }

  /** A mode of free text is a string or a comment if its name, or what opens it, says so. */
  private Optional<Kind> enclosure(int mode) {
    if (lexicon.rules(mode).stream().noneMatch(this::isRunningText)) {
      return Optional.empty();
    }
    Stream<Optional<Kind>> openers =
        lexicon.rules().stream()
            .filter(rule -> rule.mode() != mode && rule.commands().effect().pushes().contains(mode))
            .limit(1)
            .flatMap(rule -> Stream.of(Names.kind(rule.name()), opened(shape(rule).example())));
    return Stream.concat(Stream.of(Names.kind(lexicon.modeNames().get(mode))), openers)
        .flatMap(Optional::stream)
        .filter(kind -> kind == Kind.STRING || kind == Kind.COMMENT)
        .findFirst();
  }

  /** Whether a rule takes ordinary words and spaces, and not as a mistake. */
  private boolean isRunningText(TokenRule rule) {
    return (shape(rule).hasFreeText() || shape(rule).matchesAny("a b"))
        && shape(rule).startsWithAny("a")
        && !Names.kind(rule.name()).equals(Optional.of(Kind.INVALID));
  }

  private static Optional<Kind> opened(String opener) {
    if (opener.chars().anyMatch(Inference::isQuote)) {
      return Optional.of(Kind.STRING);
    }
    return Optional.of(Kind.COMMENT)
        .filter(kind -> opener.length() > 1 && List.of(COMMENT_OPENERS).contains(opener));
  }

  /** The kind of a token that opens, fills or closes a string or a comment. */
  private Optional<Kind> enclosed(TokenRule rule, Shape shape, String name) {
    Effect effect = rule.commands().effect();
    Optional<Kind> inside = enclosures.get(rule.mode());
    if (!effect.pushes().isEmpty()) {
      Optional<Kind> entered = enclosures.get(effect.pushes().get(effect.pushes().size() - 1));
      // A word that opens a string, as in `print some text`, is still a keyword.
      boolean isWord = inside.isEmpty() && shape.isMadeOf(Character::isLetter);
      if (entered.isPresent() && !(isWord && entered.get() == Kind.STRING)) {
        return entered;
      }
      if (inside.isPresent() && effect.pops() == 0) {
        return Optional.of(Kind.PUNCTUATION);
      }
    }
    if (inside.isPresent() && Names.kind(name).equals(Optional.of(Kind.INVALID))) {
      return Optional.of(Kind.INVALID);
    }
    return inside.map(
        kind -> kind == Kind.STRING && shape.alwaysStarts(c -> c == '\\') ? Kind.ESCAPE : kind);
  }

  private static Optional<Kind> spelledOut(Shape shape) {
    String example = shape.example();
    if (example.isEmpty() || shape.hasFreeText()) {
      return Optional.empty();
    }
    if (shape.isMadeOf(c -> PUNCTUATION.indexOf(c) >= 0)) {
      return Optional.of(
          example.length() == 1 || example.matches("[^:.]*") ? Kind.PUNCTUATION : Kind.OPERATOR);
    }
    if (shape.isMadeOf(c -> !Character.isLetterOrDigit(c))) {
      return Optional.of(example.matches("\"\"+|''+") ? Kind.STRING : Kind.OPERATOR);
    }
    if (!shape.isSpelledOut()
        || shape.startsWithAny("0", "1")
        || example.codePoints().noneMatch(Character::isLetter)) {
      return Optional.empty();
    }
    if (example.chars().anyMatch(Inference::isQuote)) {
      return Optional.of(Kind.STRING);
    }
    if (CONSTANTS.contains(example.toLowerCase(Locale.ROOT))) {
      return Optional.of(Kind.CONSTANT);
    }
    return Optional.of(example.startsWith("#") ? Kind.DIRECTIVE : Kind.KEYWORD);
  }

  private static Kind byShape(TokenRule rule, Shape shape) {
    String example = shape.example();
    boolean quoted = example.chars().anyMatch(Inference::isQuote);
    if (shape.hasFreeText()) {
      if (shape.startsWithAny("a") && shape.startsWithAny("7", "?")) {
        boolean leftover = shape.isOneCharacter() && rule.mode() == 0 && !rule.commands().hidden();
        return leftover ? Kind.INVALID : Kind.PLAIN;
      }
      if (rule.commands().hidden()
          || (!quoted && Stream.of(COMMENT_OPENERS).anyMatch(example::startsWith))) {
        return Kind.COMMENT;
      }
      return Kind.STRING;
    }
    if (quoted) {
      return Kind.STRING;
    }
    if (shape.alwaysStarts(c -> Character.isDigit(c) || "+-.".indexOf(c) >= 0)
        && example.chars().anyMatch(Character::isDigit)) {
      return Kind.NUMBER;
    }
    return rule.commands().hidden() || example.isBlank() ? Kind.PLAIN : Kind.IDENTIFIER;
  }

  private Shape shape(TokenRule rule) {
    return new Shape(rule.dfa(), lexicon.alphabet());
  }

  private static boolean isQuote(int character) {
    return QUOTES.indexOf(character) >= 0;
  }

  private static boolean isBlank(int character) {
    return Character.isSpaceChar(character)
        || Character.isISOControl(character)
        || Character.getType(character) == Character.FORMAT;
  }
}
