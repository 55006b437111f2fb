package dev.loopless.compiler;

import dev.loopless.front.api.LoadedProgram;
import dev.loopless.front.api.MatrixLanguage;
import dev.loopless.front.api.StageNames;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.print.GraphvizPrinter;
import dev.loopless.matrix.print.MatexprPrinter;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.print.DotPrinter;
import dev.loopless.uir.print.UirPrinter;
import dev.loopless.uir.rolled.Procedure;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code explain} prints for a matrix program. Only the stages up to the one asked for run.
 */
record MatrixExplanation(MatrixLanguage language, SourceFile file, Compiler compiler) {
  private enum Stage {
    SYNTAX,
    BINDINGS,
    ELABORATED,
    DIFFERENTIATED,
    SIMPLIFIED,
    UIR,
    C
  }

  String of(@Nullable String stage, boolean dot) {
    if (dot) {
      return drawing(stage == null ? Stage.SIMPLIFIED : named(stage));
    }
    return stage == null ? reports() : text(named(stage));
  }

  private String reports() {
    List<Compilation.Function> functions = compiler.compile(file).functions();
    return functions.isEmpty()
        ? file.name() + " has no " + language.kernelNoun() + "\n"
        : functions.stream()
            .map(function -> Report.of(function, compiler.options()))
            .collect(Collectors.joining("\n"));
  }

  private String text(Stage stage) {
    return switch (stage) {
      case SYNTAX -> program().syntaxText();
      case BINDINGS -> program().bindingsText();
      case ELABORATED, DIFFERENTIATED, SIMPLIFIED ->
          kernels(stage).stream().map(MatexprPrinter::print).collect(Collectors.joining("\n"));
      case UIR -> UirPrinter.print(lowered());
      case C -> compiler.compile(file).selfContained();
    };
  }

  private String drawing(Stage stage) {
    return switch (stage) {
      case ELABORATED, DIFFERENTIATED, SIMPLIFIED -> GraphvizPrinter.print(kernels(stage));
      case UIR -> DotPrinter.print(lowered());
      case SYNTAX, BINDINGS, C ->
          throw new DiagnosticException(
              null, "--dot draws the stages elaborated, differentiated, simplified and uir only");
    };
  }

  private LoadedProgram program() {
    LoadedProgram program = compiler.load(file);
    program.newLog().requireNoErrors();
    return program;
  }

  private List<Kernel> kernels(Stage stage) {
    Stages stages = new Stages(compiler.options());
    Stream<Kernel> kernels = compiler.elaborate(file).stream();
    return switch (stage) {
      case DIFFERENTIATED -> kernels.map(kernel -> stages.differentiated(kernel).kernel()).toList();
      case SIMPLIFIED -> kernels.map(stages::simplified).toList();
      default -> kernels.toList();
    };
  }

  private List<UirFunction> lowered() {
    return compiler.compile(file).functions().stream()
        .flatMap(function -> Procedure.parts(function.export().kernel()).stream())
        .filter(function -> !function.isRolled())
        .toList();
  }

  private Stage named(String name) {
    return StageNames.find(language.title(), Stage.values(), name);
  }
}
