package dev.loopless.lang.matlab.syntax;

import dev.loopless.grammar.MatlabParser;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Parsing;
import dev.loopless.source.SourceFile;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Token;

/** Parses MATLAB text. */
public final class MatlabSyntax {
  /** The most brackets and blocks inside each other. */
  public static final int MAX_NESTING = 200;

  /** The longest chain of operators that nest, such as signs, powers and transposes. */
  public static final int MAX_CHAIN = 64;

  /** The most tokens in a file. Each costs some hundred bytes of ANTLR's tree. */
  public static final int MAX_TOKENS = 2_000_000;

  private static final int MOST_SKIPPED_LINES = 8;

  private MatlabSyntax() {}

  /** The file's definitions, or none and its first syntax error. */
  public static MatlabFile parse(SourceFile file) {
    return parse(file, Set.of());
  }

  /** For an editor: what a half-written file defines without the lines that have errors. */
  public static MatlabFile parseAroundErrors(SourceFile file) {
    Set<Integer> skipped = new HashSet<>();
    MatlabFile parsed = parse(file, skipped);
    while (!parsed.errors().isEmpty()
        && skipped.size() < MOST_SKIPPED_LINES
        && skipped.add(Objects.requireNonNull(parsed.errors().get(0).span()).line())) {
      parsed = parse(file, skipped);
    }
    return parsed;
  }

  private static MatlabFile parse(SourceFile file, Set<Integer> skippedLines) {
    try {
      return new DefinitionBuilder(file)
          .file(run(file, TokenFilter.ofFile(file, skippedLines), MatlabParser::file));
    } catch (DiagnosticException e) {
      return MatlabFile.broken(file, e.diagnostics());
    }
  }

  /**
   * Parses a text that is written like the arguments of a call.
   *
   * @throws DiagnosticException at its first syntax error
   */
  public static List<Expression> parseList(SourceFile file) {
    return new ValueBuilder(file)
        .arguments(run(file, TokenFilter.ofList(file), MatlabParser::list).argument());
  }

  private static <T> T run(SourceFile file, List<Token> tokens, Function<MatlabParser, T> rule) {
    MatlabParser parser = new MatlabParser(new CommonTokenStream(new ListTokenSource(tokens)));
    parser.setTrimParseTree(true);
    return Parsing.parse(parser, rule, failure -> SyntaxErrors.describe(file, tokens, failure));
  }
}
