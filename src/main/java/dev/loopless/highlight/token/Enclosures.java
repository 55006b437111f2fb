package dev.loopless.highlight.token;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the modes that are the inside of a string or a comment. */
final class Enclosures {
  private final RuleAutomata lexicon;
  private final List<Optional<Kind>> byMode = new ArrayList<>();

  Enclosures(RuleAutomata lexicon) {
    this.lexicon = lexicon;
    byMode.add(Optional.empty());
    for (int mode = 1; mode < lexicon.modeNames().size(); mode++) {
      byMode.add(enclosure(mode));
    }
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
            .flatMap(rule -> Stream.of(Names.kind(rule.name()), opened(lexicon.shape(rule))));
    return Stream.concat(Stream.of(Names.kind(lexicon.modeNames().get(mode))), openers)
        .flatMap(Optional::stream)
        .takeWhile(kind -> kind != Kind.DIRECTIVE)
        .filter(kind -> kind == Kind.STRING || kind == Kind.COMMENT)
        .findFirst();
  }

  /** Whether a rule takes ordinary words and spaces, and not as a mistake. */
  private boolean isRunningText(TokenRule rule) {
    return lexicon.shape(rule).isRunningText() && !isError(rule);
  }

  private static boolean isError(TokenRule rule) {
    return Names.kind(rule.name()).equals(Optional.of(Kind.INVALID));
  }

  private static Optional<Kind> opened(TextShape opener) {
    if (opener.isQuoted()) {
      return Optional.of(Kind.STRING);
    }
    String text = opener.example();
    return Optional.of(Kind.COMMENT)
        .filter(kind -> text.length() > 1 && TextShape.COMMENT_OPENERS.contains(text));
  }

  boolean isInside(TokenRule rule) {
    return byMode.get(rule.mode()).isPresent();
  }

  /** The kind of a token that opens, fills or closes a string or a comment. */
  Optional<InferredKind> of(TokenRule rule) {
    TextShape shape = lexicon.shape(rule);
    Effect effect = rule.commands().effect();
    Optional<Kind> inside = byMode.get(rule.mode());
    if (!effect.pushes().isEmpty()) {
      int target = effect.pushes().get(effect.pushes().size() - 1);
      Optional<Kind> entered = byMode.get(target);
      // A word that opens a string, as in `print some text`, is still a keyword.
      boolean isWord = inside.isEmpty() && shape.isMadeOf(Character::isLetter);
      if (entered.isPresent() && !(isWord && entered.get() == Kind.STRING)) {
        return entered.map(kind -> new InferredKind(kind, "it opens " + describe(target, kind)));
      }
      if (inside.isPresent() && effect.pops() == 0) {
        return inside.map(
            kind ->
                new InferredKind(Kind.PUNCTUATION, "it interrupts " + describe(rule.mode(), kind)));
      }
    }
    if (isError(rule)) {
      return inside.flatMap(kind -> Names.verdict(rule.name()));
    }
    return inside.map(
        kind ->
            kind == Kind.STRING && shape.alwaysStarts(c -> c == '\\')
                ? new InferredKind(
                    Kind.ESCAPE, "it is a backslash in " + describe(rule.mode(), kind))
                : new InferredKind(kind, "it is in " + describe(rule.mode(), kind)));
  }

  private String describe(int mode, Kind kind) {
    return "the " + kind.label() + " mode " + lexicon.modeNames().get(mode);
  }
}
