package dev.loopless.verify;

import dev.loopless.compiler.Compilation;
import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Options;
import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import dev.loopless.front.api.StandaloneLanguage;
import dev.loopless.lang.Languages;
import dev.loopless.matexpr.Sources;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.rolled.Procedure;
import dev.loopless.verify.Subject.Check;
import dev.loopless.verify.sample.RandomSamples;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import dev.loopless.verify.sample.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Runs every check on every kernel of a file, and reports. */
public final class Verification {
  /** The most numbers in all random inputs of one kernel, with its outputs. */
  private static final int MAX_CELLS = 1_000_000;

  private final Settings settings;
  private final Console console;

  public Verification(Settings settings, Console console) {
    this.settings = settings;
    this.console = console;
  }

  public Outcome verify(SourceFile file, Options options, Sources sources) {
    if (Languages.of(file) instanceof StandaloneLanguage language) {
      options.call().requireNone(language);
      return onProcessor(
          file, language.kernelsToVerify(file).stream().map(BufferSubjects::of).toList());
    }
    Compilation compilation = new Compiler(options, sources).compile(file);
    console.report(compilation.warnings());
    OwnCalls calls = new OwnCalls(options);
    // Example arguments may be mere zeros, on which a function fails by no fault of its own.
    boolean hasExamples =
        compilation.functions().stream().anyMatch(each -> each.kernel().call() != null);
    Optional<Diagnostic> failure =
        hasExamples ? Optional.empty() : calls.record(new Compiler(options, sources).load(file));
    if (failure.isPresent()) {
      console.report(List.of(failure.get()));
      return Outcome.FAILED;
    }
    List<Subject> subjects =
        new MatrixSubjects(file, options, sources).of(compilation, calls, settings.seed());
    return options.target() == Target.CUDA ? onGpu(subjects) : onProcessor(file, subjects);
  }

  private Outcome onProcessor(SourceFile file, List<Subject> subjects) {
    if (subjects.isEmpty()) {
      console.println(file.name() + " has no kernel, so there is no C to verify");
      return Outcome.SUCCESS;
    }
    List<UirFunction> kernels =
        subjects.stream().map(subject -> subject.routine().kernel()).toList();
    kernels.stream()
        .flatMap(kernel -> Procedure.straightParts(kernel).stream())
        .forEach(dev.loopless.uir.check.UirChecker::verify);
    CCompiler compiler = Toolchain.forProcessor(kernels.get(0).target(), settings);
    List<Verdict> verdicts = new ArrayList<>();
    try (ScratchFolder workspace = new ScratchFolder()) {
      Harness harness =
          build(subjects.stream().map(Subject::routine).toList(), compiler, workspace);
      for (Subject subject : subjects) {
        List<Check> compiled = new ArrayList<>();
        compiled.add(new Check("C", all -> ofC(subject.routine(), compiler, harness, all)));
        subject
            .batch()
            .map(batch -> new BatchCheck(subject.routine(), batch))
            .ifPresent(
                batch -> compiled.add(new Check("batch", all -> batch.verdict(compiler, all))));
        verdicts.addAll(report(subject, compiled));
      }
    } catch (NativeFailure failure) {
      verdicts.add(
          Verdict.failed(
              Diagnostic.error(null, "the C of " + file.name() + " does not compile")
                  .withNote(null, String.valueOf(failure.getMessage()))));
    }
    if (verdicts.stream().anyMatch(verdict -> verdict.mismatch().isPresent())) {
      Toolchain.requireWorking(compiler);
    }
    return conclude(verdicts);
  }

  private static Harness build(
      List<Routine> routines, CCompiler compiler, ScratchFolder workspace) {
    CCompiler recording = LibmTrace.recording(compiler, workspace);
    return Harness.build(
        workspace,
        recording,
        StructAdapter.source(routines),
        routines.stream().map(Routine::kernel).toList());
  }

  private static Verdict ofC(
      Routine routine, CCompiler usual, Harness built, List<Sample> samples) {
    return FusedProducts.verdict(
        routine,
        usual,
        (compiler, slack) -> {
          try (ScratchFolder workspace = new ScratchFolder()) {
            Harness harness =
                compiler.equals(usual) ? built : build(List.of(routine), compiler, workspace);
            return new CCheck(harness, routine, samples).verdict(slack);
          }
        });
  }

  private Outcome onGpu(List<Subject> subjects) {
    CCompiler nvcc = Toolchain.forGpu(settings);
    boolean runs = Gpu.isPresent(nvcc);
    List<Verdict> verdicts = new ArrayList<>();
    for (Subject subject : subjects) {
      BatchCheck batch = new BatchCheck(subject.routine(), subject.batch().orElseThrow());
      Check cuda =
          new Check("CUDA", all -> runs ? batch.verdict(nvcc, all) : batch.compileOnly(nvcc));
      verdicts.addAll(report(subject, List.of(cuda)));
    }
    return conclude(verdicts);
  }

  private Outcome conclude(List<Verdict> verdicts) {
    List<Diagnostic> mismatches =
        verdicts.stream().flatMap(verdict -> verdict.mismatch().stream()).toList();
    if (!mismatches.isEmpty()) {
      console.report(mismatches);
      return Outcome.FAILED;
    } else if (!verdicts.stream().allMatch(Verdict::passed)) {
      console.report(List.of(Diagnostic.error(null, "not verified: a line says NOT CHECKED")));
      return Outcome.NOT_CHECKED;
    }
    console.println("no mismatch");
    return Outcome.SUCCESS;
  }

  /** Fewer than were asked for if the kernel's arrays are so large that they would fill memory. */
  private int randomInputs(Routine routine) {
    long cells = routine.cells();
    if (cells > MAX_CELLS) {
      throw new DiagnosticException(
          routine.span(),
          "the arrays of " + routine.name() + " pass verify's limit of " + MAX_CELLS + " numbers");
    }
    return (int) Math.min(settings.samples(), MAX_CELLS / Math.max(1, cells));
  }

  private List<Verdict> report(Subject subject, List<Check> ofCompiledCode) {
    List<Sample> drawn = new ArrayList<>(subject.ownCalls());
    int random = randomInputs(subject.routine());
    drawn.addAll(RandomSamples.of(subject.routine().inputs(), random, settings.seed()));
    List<Sample> samples = subject.routine().ending(drawn);
    int endless = drawn.size() - samples.size();
    console.println(
        subject.routine().name()
            + ": "
            + random
            + " random inputs and "
            + subject.ownCalls().size()
            + (subject.ownCalls().stream().anyMatch(ExampleCalls::made)
                ? " from --args"
                : " from the file")
            + (endless == 0 ? "" : "; " + endless + " left out, on which a loop runs too long"));
    if (samples.isEmpty() && endless > 0) {
      return List.of(
          report(
              new Check(
                  "C",
                  none ->
                      Verdict.unchecked("no input ends its loops; call the kernel in the file")),
              samples));
    }

    List<Verdict> verdicts = new ArrayList<>();
    ofCompiledCode.forEach(check -> verdicts.add(report(check, samples)));
    // The other checks run the interpreter, which speaks for the C only if the two agree.
    if (verdicts.stream().allMatch(Verdict::passed)) {
      subject.checks().forEach(check -> verdicts.add(report(check, samples)));
    }
    return verdicts;
  }

  private Verdict report(Check check, List<Sample> samples) {
    Verdict verdict = check.on().apply(samples);
    console.println(String.format(Locale.ROOT, "  %-12s %s", check.title(), verdict.summary()));
    console.out().flush();
    return verdict;
  }
}
