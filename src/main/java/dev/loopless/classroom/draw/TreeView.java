package dev.loopless.classroom.draw;

import dev.loopless.classroom.interpret.Budget;
import dev.loopless.classroom.interpret.InterpretedGrammar;
import dev.loopless.classroom.interpret.ParsedTree;
import dev.loopless.classroom.interpret.Reading;
import dev.loopless.classroom.interpret.Rejection;
import dev.loopless.classroom.interpret.SecondTree;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import dev.loopless.source.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What there is to show for one text and one grammar.
 *
 * @param trees none if the text is rejected, and two if it is ambiguous
 */
public record TreeView(List<ParsedTree.Node> trees, List<Diagnostic> diagnostics) {
  /** An outline grows with the square of the depth. */
  private static final int MOST_CHARACTERS = 5000;

  /** Parses the text from a rule, or from the start rule if none is named. */
  public static TreeView of(InterpretedGrammar language, @Nullable String rule, String typed) {
    String start = rule == null ? language.startRule() : rule;
    if (!language.rules().contains(start)) {
      throw new DiagnosticException(
          Spelling.suggest(
              Diagnostic.error(null, "the grammar has no parser rule " + start),
              start,
              language.rules()));
    }
    SourceFile text = new SourceFile("text", typed);
    if (text.length() > MOST_CHARACTERS) {
      throw new DiagnosticException(
          null, "a tree is drawn for " + MOST_CHARACTERS + " characters at most");
    }
    try {
      return parse(language, start, text);
    } catch (Budget.Exhausted e) {
      return new TreeView(
          List.of(),
          List.of(
              Diagnostic.error(null, "the grammar takes too much time or memory on this text")));
    }
  }

  private static TreeView parse(InterpretedGrammar language, String rule, SourceFile text) {
    Reading reading = language.read(text.text(), rule);
    if (reading instanceof Reading.Accepted accepted) {
      return language
          .secondTree(text.text(), rule)
          .map(second -> ambiguous(accepted.tree(), second))
          .orElse(new TreeView(List.of(accepted.tree()), List.of()));
    }
    Diagnostic error;
    if (reading instanceof Reading.Rejected rejected) {
      error =
          Diagnostic.error(new Span(text, rejected.offset(), rejected.offset()), rejected.reason());
      Rejection rejection = language.rejection(text.text(), rule);
      error = error.withNote(null, "the tokens are " + rejection.tokenLine());
      for (String remark : rejection.remarks()) {
        error = error.withNote(null, remark);
      }
    } else if (reading instanceof Reading.Endless endless) {
      error =
          Diagnostic.error(
              new Span(text, endless.offset(), endless.offset()), Reading.Endless.REASON);
    } else {
      error =
          Diagnostic.error(
              new Span(text, ((Reading.StoppedEarly) reading).offset(), text.length()),
              "rule " + rule + " stops here and ignores the rest");
    }
    return new TreeView(List.of(), List.of(error));
  }

  private static TreeView ambiguous(ParsedTree.Node first, SecondTree second) {
    String remark = second.remark().orElse("ANTLR builds the first tree");
    return new TreeView(
        List.of(first, second.tree()),
        List.of(Diagnostic.warning(null, "the text is ambiguous; " + remark)));
  }
}
