package dev.loopless.cli;

import dev.loopless.classroom.draw.SvgDrawing;
import dev.loopless.classroom.draw.TextDrawing;
import dev.loopless.classroom.draw.TreeView;
import dev.loopless.classroom.interpret.InterpretedGrammar;
import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "tree",
    description = "Draw the parse tree of a text. Exits 1 if the grammar rejects it.")
final class ExerciseTreeCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "FILE.g4", description = "The grammar.")
  Path path;

  @Parameters(index = "1", paramLabel = "TEXT", description = "The text to parse.")
  String text;

  @Option(names = "--svg", description = "Print a picture.")
  boolean svg;

  @Option(
      names = "--rule",
      paramLabel = "R",
      description = "Parse from this rule, not the start rule.")
  @Nullable String rule;

  @Override
  public Outcome run(Console console) {
    InterpretedGrammar language = InterpretedGrammar.load(InterpretedGrammar.source(path));
    console.report(language.warnings());
    TreeView view = TreeView.of(language, rule, text);
    console.report(view.diagnostics());
    if (view.trees().isEmpty()) {
      return Outcome.FAILED;
    }
    console
        .out()
        .print(
            svg
                ? SvgDrawing.of(view.trees().get(0))
                : view.trees().stream().map(TextDrawing::of).collect(Collectors.joining("and\n")));
    return Outcome.SUCCESS;
  }

  /** A text such as {@code -2^2} is not an option. */
  @Spec
  void allowLeadingMinus(CommandSpec spec) {
    spec.parser()
        .unmatchedOptionsArePositionalParams(true)
        .posixClusteredShortOptionsAllowed(false);
  }
}
