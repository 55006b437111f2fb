package dev.loopless.lang.let;

import dev.loopless.front.api.CommandDriver;
import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import dev.loopless.front.api.RunOutput;
import dev.loopless.front.api.StageNames;
import dev.loopless.lang.let.flow.DeadCode;
import dev.loopless.lang.let.flow.FlowBuilder;
import dev.loopless.lang.let.flow.FlowGraph;
import dev.loopless.lang.let.flow.Listing;
import dev.loopless.lang.let.flow.Liveness;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands on a Let program. */
record LetDriver(SourceFile file) implements CommandDriver {
  /** What {@code explain} shows, in order. */
  private enum Stage {
    TYPE("type"),
    IR("control-flow IR, with use and definition sets"),
    LIVENESS("liveness"),
    DEAD("dead code removed"),
    OPTIMIZED("what remains");

    private final String heading;

    Stage(String heading) {
      this.heading = heading;
    }

    static Stage named(String name) {
      return StageNames.find("Let", values(), name);
    }
  }

  @Override
  public Outcome check(Console console) {
    wellTyped();
    return Outcome.SUCCESS;
  }

  /** Integers and booleans print as JSON does, so asking for JSON changes nothing. */
  @Override
  public Outcome run(RunOutput output, Console console) {
    if (output.values()) {
      throw new DiagnosticException(
          Diagnostic.error(null, "--values is for UIR programs")
              .withHelp("--trace shows each binding of a Let program"));
    }
    Ending ending =
        Evaluator.run(
            wellTyped(),
            value -> console.println(value.toString()),
            output.trace() ? new Trace(console::println) : Evaluator.Watcher.NONE);
    if (ending instanceof Ending.Failed failed) {
      console.report(List.of(Diagnostic.error(failed.span(), "the program reached 'error'")));
      return Outcome.FAILED;
    }
    console.println(((Ending.Returned) ending).value().toString());
    return Outcome.SUCCESS;
  }

  @Override
  public Outcome simplify(Console console) {
    console.println(Printer.text(Folder.fold(wellTyped())));
    return Outcome.SUCCESS;
  }

  @Override
  public Outcome render(Console console) {
    throw new DiagnosticException(
        Diagnostic.error(null, "cannot turn " + file.name() + " into C: it is a Let program")
            .withHelp("Let has check, run, simplify and explain"));
  }

  @Override
  public Outcome explain(@Nullable String stage, boolean dot, Console console) {
    LetExpr tree = wellTyped();
    FlowGraph program = FlowBuilder.lower(tree);
    if (dot) {
      console
          .out()
          .print(Listing.dot(graph(stage == null ? Stage.IR : Stage.named(stage), program)));
    } else if (stage != null) {
      console.out().print(text(Stage.named(stage), tree, program));
    } else {
      console
          .out()
          .print(
              Stream.of(Stage.values())
                  .map(each -> "# " + each.heading + "\n" + text(each, tree, program))
                  .collect(Collectors.joining("\n")));
    }
    return Outcome.SUCCESS;
  }

  private static String text(Stage stage, LetExpr tree, FlowGraph program) {
    return switch (stage) {
      case TYPE -> TypeChecker.check(tree).name().toLowerCase(Locale.ROOT) + "\n";
      case IR -> Listing.withUses(program);
      case LIVENESS -> Listing.of(Liveness.of(program));
      case DEAD -> Listing.of(DeadCode.remove(program).removed());
      case OPTIMIZED -> Listing.of(DeadCode.remove(program).remaining());
    };
  }

  private static FlowGraph graph(Stage stage, FlowGraph program) {
    return switch (stage) {
      case IR -> program;
      case OPTIMIZED -> DeadCode.remove(program).remaining();
      case TYPE, LIVENESS, DEAD ->
          throw new DiagnosticException(null, "--dot draws the stages ir and optimized only");
    };
  }

  private LetExpr wellTyped() {
    LetExpr program = Syntax.parse(file);
    TypeChecker.check(program);
    return program;
  }
}
