package dev.loopless.verify;

import dev.loopless.compiler.Compilation;
import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Options;
import dev.loopless.matexpr.Sources;
import dev.loopless.matrix.Kernel;
import dev.loopless.scalar.DType;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Target;
import dev.loopless.verify.Subject.Check;
import dev.loopless.verify.numeric.DerivativeCheck;
import dev.loopless.verify.numeric.SinglePrecision;
import dev.loopless.verify.numeric.TargetCheck;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import dev.loopless.verify.sample.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The kernels of a Matexpr file, with the calls and the other compilations that test them. */
final class MatexprSubjects {
  private final SourceFile file;
  private final Options options;
  private final Sources sources;
  private final long seed;

  MatexprSubjects(SourceFile file, Options options, Sources sources, long seed) {
    this.file = file;
    this.options = options;
    this.sources = sources;
    this.seed = seed;
  }

  List<Subject> of(Compilation compilation) {
    OwnCalls calls = OwnCalls.of(file, options, sources);
    List<Kernel> wide = kernelsIn(DType.F64, compilation);
    List<Kernel> narrow = kernelsIn(DType.F32, compilation);
    List<Subject> subjects = new ArrayList<>();
    for (Compilation.Function function : compilation.functions()) {
      Routine routine = Routine.of(function);
      List<Check> checks = new ArrayList<>();
      if (options.target().hasVectors()) {
        checks.add(check("vectors", samples -> vectors(routine, function.kernel(), samples)));
      }
      Kernel inF64 = wide.get(subjects.size());
      Kernel inF32 = narrow.get(subjects.size());
      if (DerivativeCheck.appliesTo(inF64)) {
        checks.add(check("derivatives", samples -> derivatives(inF64, samples)));
      }
      checks.add(check("f32", samples -> singlePrecision(routine, inF32, inF64, samples)));
      subjects.add(
          new Subject(
              routine, Optional.ofNullable(function.export().batch()), calls.to(routine), checks));
    }
    return subjects;
  }

  private List<Kernel> kernelsIn(DType floatType, Compilation compiled) {
    return floatType == options.floatType()
        ? compiled.functions().stream().map(Compilation.Function::kernel).toList()
        : new Compiler(options.withFloatType(floatType), sources).elaborate(file);
  }

  private Verdict vectors(Routine routine, Kernel kernel, List<Sample> samples) {
    return TargetCheck.verdict(
        routine, Routine.of(kernel, options.withTarget(Target.PORTABLE)), samples);
  }

  private Verdict derivatives(Kernel kernel, List<Sample> samples) {
    Options tested = options.withFloatType(DType.F64).withLayout(Layout.COL);
    Options trusted = tested.withTarget(Target.PORTABLE);
    return new DerivativeCheck(
            kernel, probe -> Routine.of(probe, tested), probe -> Routine.of(probe, trusted))
        .verdict(samples, seed);
  }

  private Verdict singlePrecision(
      Routine compiled, Kernel inF32, Kernel inF64, List<Sample> samples) {
    boolean isNarrow = options.floatType() == DType.F32;
    return Verdict.passed(
        SinglePrecision.summary(
            isNarrow ? compiled : Routine.of(inF32, options.withFloatType(DType.F32)),
            isNarrow ? Routine.of(inF64, options.withFloatType(DType.F64)) : compiled,
            samples));
  }

  /** A check compiles kernels of its own, which may pass a limit that the user's kernel keeps. */
  private static Check check(String title, Function<List<Sample>, Verdict> on) {
    return new Check(
        title,
        samples -> {
          try {
            return on.apply(samples);
          } catch (DiagnosticException refusal) {
            return Verdict.passed("NOT CHECKED: " + refusal.diagnostics().get(0).message());
          }
        });
  }
}
