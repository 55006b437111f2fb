package dev.loopless.lang.matexpr.syntax;

import dev.loopless.grammar.MatexprParser;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Parsing;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/**
 * A parsed file. A statement with a syntax error is a {@link Tree.Broken}, so the rest of a
 * half-written file can still be understood.
 */
public record MatexprSyntax(SourceFile file, List<Tree> statements, List<Diagnostic> errors) {
  /** The most brackets and blocks inside each other. */
  public static final int MAX_NESTING = 256;

  /** The longest chain of operators that nest, such as {@code elseif}, {@code ^} or {@code '}. */
  public static final int MAX_CHAIN = 1000;

  /** The most names, numbers and brackets in a file. Each costs over a kilobyte of ANTLR's tree. */
  static final int MAX_OPERANDS = 250_000;

  /** After this many syntax errors the rest of the file is not read. */
  private static final int MAX_ERRORS = 20;

  /** Covers the grammar's rules from one bracket to the next, at every level, and a long chain. */
  private static final int MAX_RULE_DEPTH = 20 * MAX_NESTING + 2 * MAX_CHAIN;

  public static MatexprSyntax parse(SourceFile file) {
    List<Diagnostic> errors = new ArrayList<>();
    List<Tree> statements = List.of();
    try {
      Recovery recovery = new Recovery(Spacing.filter(file, errors));
      MatexprParser.ProgramContext tree = null;
      while (tree == null && errors.size() < MAX_ERRORS) {
        tree = attempt(file, recovery, errors);
      }
      if (tree != null) {
        statements = new TreeBuilder(file, recovery, errors).statements(tree.block());
      }
    } catch (DiagnosticException pastLimit) {
      errors.addAll(pastLimit.diagnostics());
    }
    errors.sort(Comparator.comparingInt(error -> error.span() == null ? 0 : error.span().start()));
    return new MatexprSyntax(file, statements, errors.stream().limit(MAX_ERRORS).toList());
  }

  /** A name as it is bound: spellings that Julia takes for each other are equal. */
  public static String name(String written) {
    return Atoms.name(written);
  }

  /** The tree, or null after reporting one error and setting its statement aside. */
  private static MatexprParser.@Nullable ProgramContext attempt(
      SourceFile file, Recovery recovery, List<Diagnostic> errors) {
    try {
      return Parsing.parse(
          new BoundedParser(file, recovery.tokens()),
          MatexprParser::program,
          failure -> {
            Lexeme found = (Lexeme) failure.found();
            Diagnostic error =
                new ParseErrors(file, recovery.lineOf(found), found).describe(failure);
            errors.add(error);
            recovery.setAside(found);
            return error;
          });
    } catch (DiagnosticException e) {
      if (!errors.containsAll(e.diagnostics())) {
        throw e;
      }
      return null;
    }
  }

  static DiagnosticException tooDeep(Span span) {
    return new DiagnosticException(
        span,
        "nesting is past the limit of "
            + MAX_NESTING
            + " brackets and blocks, or "
            + MAX_CHAIN
            + " chained operators");
  }

  private static final class BoundedParser extends MatexprParser {
    private final SourceFile file;
    private int depth;

    BoundedParser(SourceFile file, List<Lexeme> tokens) {
      super(new CommonTokenStream(new ListTokenSource(tokens)));
      this.file = file;
      setTrimParseTree(true);
    }

    @Override
    public void enterRule(ParserRuleContext context, int state, int rule) {
      if (++depth > MAX_RULE_DEPTH) {
        throw tooDeep(Span.of(file, getCurrentToken()));
      }
      super.enterRule(context, state, rule);
    }

    @Override
    public void exitRule() {
      depth--;
      super.exitRule();
    }
  }
}
