package dev.loopless.verify;

import dev.loopless.c.CRenderer;
import dev.loopless.compiler.Compilation;
import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Console;
import dev.loopless.compiler.Driver;
import dev.loopless.compiler.Options;
import dev.loopless.compiler.Outcome;
import dev.loopless.compiler.UirDriver;
import dev.loopless.matexpr.elaborate.AssertionFailure;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.uir.Kernel;
import dev.loopless.verify.Subject.Check;
import dev.loopless.verify.sample.RandomSamples;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import dev.loopless.verify.sample.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Runs every check on every kernel of a file, and reports. */
public final class Verifier {
  /** The most numbers in all random inputs of one kernel, with its outputs. */
  private static final int MAX_CELLS = 1_000_000;

  private final Settings settings;
  private final Console console;

  public Verifier(Settings settings, Console console) {
    this.settings = settings;
    this.console = console;
  }

  public Outcome verify(SourceFile file, Options options) {
    if (Driver.of(file) instanceof UirDriver) {
      return verify(file, UirSubjects.of(file));
    }
    if (!Driver.isMatexpr(file)) {
      throw new DiagnosticException(
          null, "cannot verify " + file.name() + ": only Matexpr and UIR become C");
    }
    Compilation compilation = new Compiler(options).compile(file);
    console.report(compilation.warnings());
    try {
      return verify(file, new MatexprSubjects(file, options, settings.seed()).of(compilation));
    } catch (AssertionFailure failure) {
      console.report(List.of(failure.diagnostic()));
      return Outcome.FAILED;
    }
  }

  private Outcome verify(SourceFile file, List<Subject> subjects) {
    if (subjects.isEmpty()) {
      console.println(file.name() + " has no kernel, so there is no C to verify");
      return Outcome.SUCCESS;
    }
    List<Kernel> kernels = subjects.stream().map(subject -> subject.routine().kernel()).toList();
    CCompiler compiler = Toolchain.choose(kernels.get(0).target(), settings);
    List<Diagnostic> mismatches = new ArrayList<>();
    try (Workspace workspace = new Workspace()) {
      CCompiler recording = LibmTrace.recording(compiler, workspace);
      Harness harness = Harness.build(workspace, recording, CRenderer.render(kernels), kernels);
      subjects.forEach(subject -> mismatches.addAll(report(subject, harness)));
    } catch (NativeFailure failure) {
      mismatches.add(
          Diagnostic.error(null, "the C of " + file.name() + " does not compile")
              .withNote(null, String.valueOf(failure.getMessage())));
    }
    if (mismatches.isEmpty()) {
      console.println("no mismatch");
      return Outcome.SUCCESS;
    }
    Toolchain.requireWorking(compiler);
    console.report(mismatches);
    return Outcome.FAILED;
  }

  /** Fewer than were asked for if the kernel's arrays are so large that they would fill memory. */
  private int randomInputs(Routine routine) {
    long cells =
        routine.kernel().parameters().stream().mapToLong(each -> each.buffer().type().size()).sum();
    if (cells > MAX_CELLS) {
      throw new DiagnosticException(
          routine.span(),
          "the arrays of " + routine.name() + " pass verify's limit of " + MAX_CELLS + " numbers");
    }
    return (int) Math.min(settings.samples(), MAX_CELLS / Math.max(1, cells));
  }

  private List<Diagnostic> report(Subject subject, Harness harness) {
    List<Sample> samples = new ArrayList<>(subject.ownCalls());
    int random = randomInputs(subject.routine());
    samples.addAll(RandomSamples.of(subject.routine().inputs(), random, settings.seed()));
    console.println(
        subject.routine().name()
            + ": "
            + random
            + " random inputs and "
            + subject.ownCalls().size()
            + " from the file");

    List<Check> checks = new ArrayList<>();
    checks.add(new Check("C", all -> new CCheck(harness, subject.routine(), all).verdict()));
    checks.addAll(subject.checks());
    List<Diagnostic> mismatches = new ArrayList<>();
    for (Check check : checks) {
      Verdict verdict = check.on().apply(samples);
      console.println(String.format(Locale.ROOT, "  %-12s %s", check.title(), verdict.summary()));
      console.out().flush();
      verdict.mismatch().ifPresent(mismatches::add);
    }
    return mismatches;
  }
}
