package dev.loopless.classroom.interpret;

import dev.loopless.g4.LoadedGrammar;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNState;

/**
 * A grammar that reads texts. Each reading throws {@link Budget.Exhausted} rather than take long or
 * fill the memory. Not for use by several threads.
 */
public final class InterpretedGrammar {
  /** Far above a classroom grammar, and small enough for ANTLR to analyse in seconds. */
  public static final int MOST_BYTES = 50_000;

  /** A step allocates little, so this bounds the memory of one reading too. */
  private static final long STEPS_PER_TEXT = 2_000_000;

  /** A text that is merely long must not count as costly. */
  private static final long STEPS_PER_CHARACTER = 200;

  /** Each detour costs a parse, and only one that leaves the tree as it was needs a successor. */
  private static final int MOST_DETOURS = 8;

  private final Budget budget = new Budget(0);
  private final List<Diagnostic> warnings;
  private final StrictLexer scanner;
  private final StrictParser parser;
  private final Rules rules;
  private final int start;
  private long stepsWhenForgotten;
  private long lastStep = Long.MAX_VALUE;

  private InterpretedGrammar(LoadedGrammar loaded, List<Diagnostic> warnings) {
    this.warnings = warnings;
    scanner = new StrictLexer(loaded.lexer(), budget);
    parser = new StrictParser(loaded.grammar(), budget);
    rules = new Rules(parser.getATN());
    start = rules.start();
    parser.letStart(start);
  }

  /** Reads a grammar file, unless it is too large to be meant as one. */
  public static SourceFile source(Path path) {
    if (Files.isRegularFile(path) && path.toFile().length() > MOST_BYTES) {
      throw new DiagnosticException(null, path + " is larger than " + MOST_BYTES + " bytes");
    }
    return SourceFile.read(path);
  }

  /**
   * Loads a combined grammar, or a parser grammar whose lexer lies beside it.
   *
   * @throws DiagnosticException with the errors in the grammar
   */
  public static InterpretedGrammar load(SourceFile file) {
    return load(file, InterpretedGrammar::source);
  }

  /**
   * The same, with a reader that decides which other files the grammar may use. ANTLR's tool shares
   * its templates between loads, so they take turns.
   */
  public static synchronized InterpretedGrammar load(
      SourceFile file, Function<Path, SourceFile> reader) {
    Inspection inspection = new Inspection();
    LoadedGrammar loaded = LoadedGrammar.load(file, inspection::inspect, reader);
    if (loaded.grammar().isLexer()) {
      throw new DiagnosticException(
          Diagnostic.error(
                  LoadedGrammar.nameSpan(loaded.grammar().ast), "this grammar has no parser rules")
              .withHelp(
                  "start the file with 'grammar Name;' and add a rule with a lowercase name"));
    }
    return new InterpretedGrammar(
        loaded, Stream.concat(loaded.warnings().stream(), inspection.warnings().stream()).toList());
  }

  public List<Diagnostic> warnings() {
    return warnings;
  }

  public List<String> rules() {
    return List.of(parser.getRuleNames());
  }

  public String startRule() {
    return parser.getRuleNames()[start];
  }

  /** Whether the start rule mentions {@code EOF}, itself or through other rules. */
  public boolean endsWithEof() {
    return rules.reachesEof(start);
  }

  public ATN lexerNetwork() {
    return scanner.atn();
  }

  public ATN parserNetwork() {
    return parser.getATN();
  }

  /** Where the start rule begins in the parser's network. */
  public ATNState startState() {
    return parser.getATN().ruleToStartState[start];
  }

  /** The given rules, and those that can stand for one of them alone, as a term can for a sum. */
  public Set<String> levels(List<String> names) {
    return rules.levels(names.stream().map(rules()::indexOf).toList()).stream()
        .mapToObj(rules()::get)
        .collect(Collectors.toSet());
  }

  /** Limits all readings from now on, taken together. */
  public void allow(long steps) {
    lastStep = budget.spent() + steps;
  }

  /** The types of the tokens that the parser would see, unless the lexer fails on the text. */
  public Optional<List<Integer>> tokenTypes(String text, int mode) {
    StrictLexer.Scan scan = bounded(text, () -> scanner.scan(text, mode));
    List<Token> tokens = scan.tokens().subList(0, scan.tokens().size() - 1);
    return scan.fault() == null
        ? Optional.of(tokens.stream().map(Token::getType).toList())
        : Optional.empty();
  }

  /** The tokens that the parser would see, as far as the lexer gets. */
  public List<NamedToken> tokens(String text) {
    return bounded(
        text,
        () ->
            PostMortem.lexemes(
                scanner.scan(text, Lexer.DEFAULT_MODE).tokens(), parser.getVocabulary()));
  }

  /** How much of a text the parser takes by going round and round. */
  public Turns turns(String text) {
    return bounded(
        text,
        () -> {
          List<Token> tokens = scanner.scan(text, Lexer.DEFAULT_MODE).tokens();
          return parser.turns(tokens, start);
        });
  }

  /** The story of a text that a rule does not accept. */
  public Rejection rejection(String text, String rule) {
    return bounded(
        text,
        () -> {
          List<Token> tokens = scanner.scan(text, Lexer.DEFAULT_MODE).tokens();
          return new PostMortem(parser, scanner.atn(), tokens, rules().indexOf(rule), budget)
              .rejection();
        });
  }

  public Reading read(String text) {
    return bounded(text, () -> read(text, start));
  }

  public Reading read(String text, String rule) {
    return bounded(text, () -> read(text, rules().indexOf(rule)));
  }

  /** Another parse than the one that {@link #read} gives, if the text is ambiguous. */
  public Optional<SecondTree> secondTree(String text, String rule) {
    int from = rules().indexOf(rule);
    return bounded(
        text,
        () -> {
          StrictLexer.Scan scan = scanner.scan(text, Lexer.DEFAULT_MODE);
          StrictParser.Attempt first = parser.attempt(scan.tokens(), from, null);
          if (!(reading(scan, first) instanceof Reading.Accepted usual)) {
            return Optional.empty();
          }
          SecondTree lookalike = null;
          for (StrictParser.Detour detour : first.detours().stream().limit(MOST_DETOURS).toList()) {
            if (reading(scan, parser.attempt(scan.tokens(), from, detour))
                instanceof Reading.Accepted other) {
              if (!other.tree().equals(usual.tree())) {
                return Optional.of(new SecondTree(other.tree(), null));
              }
              if (lookalike == null && detour.overlapping() != null) {
                lookalike = new SecondTree(other.tree(), detour.overlapping());
              }
            }
          }
          return Optional.ofNullable(lookalike);
        });
  }

  private Reading read(String text, int rule) {
    StrictLexer.Scan scan = scanner.scan(text, Lexer.DEFAULT_MODE);
    return reading(scan, parser.attempt(scan.tokens(), rule, null));
  }

  private Reading reading(StrictLexer.Scan scan, StrictParser.Attempt attempt) {
    if (scan.fault() == StrictLexer.Fault.ENDLESS) {
      return new Reading.Endless(scan.tokens().get(scan.tokens().size() - 1).getStartIndex());
    }
    Token next = attempt.next();
    if (attempt.tree() != null) {
      return next.getType() == Token.EOF
          ? new Reading.Accepted(
              ParsedTree.of(attempt.tree(), parser.getRuleNames()), !attempt.detours().isEmpty())
          : new Reading.StoppedEarly(next.getStartIndex());
    }
    String reason =
        switch (next.getType()) {
          case Token.EOF -> "the parser needs more than this";
          case Token.INVALID_TYPE ->
              scan.fault() == StrictLexer.Fault.NO_MODE
                  ? "popMode has no mode to go back to"
                  : "no lexer rule matches here";
          default ->
              "the parser cannot take the token "
                  + parser.getVocabulary().getDisplayName(next.getType())
                  + " here";
        };
    return new Reading.Rejected(next.getStartIndex(), reason, attempt.seen() <= scan.settled());
  }

  private <T> T bounded(String text, Supplier<T> work) {
    if (budget.spent() - stepsWhenForgotten > STEPS_PER_TEXT) {
      scanner.forget();
      parser.forget();
      stepsWhenForgotten = budget.spent();
    }
    budget.renew(
        Math.min(STEPS_PER_TEXT + STEPS_PER_CHARACTER * text.length(), lastStep - budget.spent()));
    try {
      return work.get();
    } catch (StackOverflowError endless) {
      throw new Budget.Exhausted();
    }
  }
}
