package dev.loopless.source;

import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/**
 * The ANTLR set-up that all front ends share. Every lexer ends with a rule for any other character,
 * so that only parsers find errors, and each language puts those into its own words.
 */
public final class Parsing {
  private Parsing() {}

  /** Where a parser stopped, and the token types that could have come there. */
  public record Failure(Token found, IntervalSet expected, RecognitionException cause) {}

  public static <L extends Lexer> L lexer(SourceFile file, Function<CharStream, L> constructor) {
    L lexer = constructor.apply(CharStreams.fromString(file.text(), file.name()));
    lexer.removeErrorListeners();
    return lexer;
  }

  /**
   * Parses one rule from the parser's current token, with fast SLL prediction first and full LL
   * only if that fails.
   *
   * @throws DiagnosticException with the description of the first syntax error
   */
  public static <P extends Parser, T> T parse(
      P parser, Function<P, T> rule, Function<Failure, Diagnostic> describe) {
    parser.removeErrorListeners();
    parser.setErrorHandler(new BailErrorStrategy());
    int start = parser.getTokenStream().index();
    try {
      return attempt(parser, rule, PredictionMode.SLL);
    } catch (ParseCancellationException fast) {
      parser.reset();
      parser.getTokenStream().seek(Math.max(0, start));
    }
    try {
      return attempt(parser, rule, PredictionMode.LL);
    } catch (ParseCancellationException full) {
      if (!(full.getCause() instanceof RecognitionException cause)) {
        throw full;
      }
      throw new DiagnosticException(
          describe.apply(new Failure(cause.getOffendingToken(), cause.getExpectedTokens(), cause)));
    }
  }

  private static <P extends Parser, T> T attempt(
      P parser, Function<P, T> rule, PredictionMode mode) {
    parser.getInterpreter().setPredictionMode(mode);
    return rule.apply(parser);
  }
}
