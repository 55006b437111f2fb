package dev.loopless.testing.models;

import dev.loopless.compiler.Compilation;
import dev.loopless.compiler.Compiler;
import dev.loopless.front.api.Outcome;
import dev.loopless.matrix.Kernel;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.DiagnosticPrinter;
import dev.loopless.source.SourceFile;
import dev.loopless.testing.Cli;
import dev.loopless.uir.Target;
import dev.loopless.verify.ScratchFolder;
import dev.loopless.verify.numeric.ReferenceCheck;
import dev.loopless.verify.sample.RandomSamples;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import dev.loopless.verify.sample.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What came of holding one model to the reference evaluator.
 *
 * @param decided whether some input let a result be compared
 * @param fault a mismatch, a refusal or a crash, in words
 */
record Examination(boolean decided, Optional<String> fault) {
  /** A well-posed input, a signed one, a small positive one and one of whole numbers. */
  private static final int SAMPLES = 4;

  /** Compiles for each target, and interprets the UIR. */
  static Examination interpreted(Model model, List<Target> targets) {
    try {
      SourceFile file = new SourceFile("model.mx", model.source());
      List<Routine> routines = new ArrayList<>();
      List<Kernel> elaborated = new ArrayList<>();
      for (Target target : targets) {
        Compilation.Function function =
            new Compiler(model.options().withTarget(target)).compile(file).functions().get(0);
        elaborated.add(function.kernel());
        routines.addAll(Routine.shipped(function));
      }
      Kernel kernel = elaborated.get(0);
      List<Sample> samples =
          RandomSamples.of(routines.get(0).inputs(), SAMPLES, model.genes().seed());
      List<Integer> outputs = IntStream.range(0, kernel.outputs().size()).boxed().toList();
      Verdict verdict = ReferenceCheck.verdict(kernel, outputs, routines, samples);
      return new Examination(
          verdict.passed(),
          verdict.mismatch().map(mismatch -> DiagnosticPrinter.PLAIN.print(List.of(mismatch))));
    } catch (DiagnosticException refusal) {
      return failed(DiagnosticPrinter.PLAIN.print(refusal.diagnostics()));
    } catch (RuntimeException | AssertionError crash) {
      return failed(crash + " at " + List.of(crash.getStackTrace()).stream().limit(5).toList());
    }
  }

  /** Runs {@code verify}, which builds the C. */
  static Examination built(Model model, Target target) {
    try (ScratchFolder workspace = new ScratchFolder()) {
      Cli run =
          Cli.run(
              "verify",
              workspace.write("model.mx", model.source()),
              "--samples=7",
              model.flags(target).toArray());
      return run.exitCode() == 0 || run.exitCode() == Outcome.NOT_CHECKED.exitCode()
          ? new Examination(run.exitCode() == 0, Optional.empty())
          : failed(run.err());
    }
  }

  private static Examination failed(String fault) {
    return new Examination(false, Optional.of(fault));
  }
}
