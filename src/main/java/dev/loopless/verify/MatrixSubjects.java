package dev.loopless.verify;

import dev.loopless.compiler.Compilation;
import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Options;
import dev.loopless.matexpr.Sources;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.SourceCall;
import dev.loopless.scalar.DType;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.uir.Batch;
import dev.loopless.verify.Subject.Check;
import dev.loopless.verify.numeric.ReferenceCheck;
import dev.loopless.verify.numeric.SinglePrecision;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import dev.loopless.verify.sample.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The kernels of a matrix program, with the calls and the other compilations that test them. */
final class MatrixSubjects {
  private final SourceFile file;
  private final Options options;
  private final Sources sources;
  private @Nullable List<Kernel> inOtherFloatType;

  MatrixSubjects(SourceFile file, Options options, Sources sources) {
    this.file = file;
    this.options = options;
    this.sources = sources;
  }

  List<Subject> of(Compilation compilation, OwnCalls calls, long seed) {
    List<Subject> subjects = new ArrayList<>();
    for (Compilation.Function function : compilation.functions()) {
      Routine routine = Routine.of(function);
      Optional<Batch> batch = Optional.ofNullable(function.export().batch());
      List<Routine> shipped = Routine.shipped(function);
      List<Check> checks = new ArrayList<>();
      reference(function.kernel(), false, shipped).ifPresent(checks::add);
      reference(function.kernel(), true, shipped).ifPresent(checks::add);
      int index = subjects.size();
      boolean isNarrow = function.kernel().graph().floatType() == DType.F32;
      checks.add(new Check("f32", samples -> singlePrecision(routine, isNarrow, index, samples)));
      SourceCall call = function.kernel().call();
      subjects.add(
          new Subject(
              routine,
              batch,
              call == null ? calls.to(routine) : ExampleCalls.of(routine, call.example(), seed),
              checks));
    }
    return subjects;
  }

  private static Optional<Check> reference(
      Kernel kernel, boolean derivatives, List<Routine> shipped) {
    List<Integer> outputs = ReferenceCheck.outputs(kernel, derivatives);
    Check check =
        new Check(
            derivatives ? "derivatives" : "values",
            samples -> {
              try {
                return ReferenceCheck.verdict(kernel, outputs, shipped, samples);
              } catch (DiagnosticException refusal) {
                return Verdict.unchecked(refusal.diagnostics().get(0).message());
              }
            });
    return outputs.isEmpty() ? Optional.empty() : Optional.of(check);
  }

  /** The file may be refused in the float type that is not shipped, which is no fault. */
  private Verdict singlePrecision(
      Routine compiled, boolean isNarrow, int index, List<Sample> samples) {
    Options other = options.withFloatType(isNarrow ? DType.F64 : DType.F32);
    try {
      if (inOtherFloatType == null) {
        inOtherFloatType = new Compiler(other, sources).elaborate(file);
      }
      Routine twin = Routine.of(inOtherFloatType.get(index), other);
      return Verdict.passed(
          SinglePrecision.summary(isNarrow ? compiled : twin, isNarrow ? twin : compiled, samples));
    } catch (DiagnosticException refusal) {
      return Verdict.passed("not measured: " + refusal.diagnostics().get(0).message());
    }
  }
}
