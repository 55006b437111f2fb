package dev.loopless.lang.matlab.kernel;

import dev.loopless.front.api.Debugging;
import dev.loopless.front.api.DiagnosticLog;
import dev.loopless.front.api.Elaboration;
import dev.loopless.front.flow.Failures;
import dev.loopless.front.value.Algebra;
import dev.loopless.lang.matlab.elaborate.Interpretation;
import dev.loopless.lang.matlab.resolve.Routine;
import dev.loopless.lang.matlab.value.Thrown;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.KernelRunner;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One pass through a MATLAB program. Running and compiling share the one kernel that it makes. */
final class MatlabPass implements Elaboration {
  private final MatlabProgram program;
  private final @Nullable DType chosenType;
  private final KernelRunner evaluator;
  private final Interpretation.Listener listener;
  private final DiagnosticLog log;

  /** Whether results are asked for, so that having nothing to run is an error. */
  private boolean mustRun;

  private boolean isBuilt;
  private @Nullable EntryKernel built;

  /** The MATLAB error that stops every call, if one does. */
  private @Nullable Diagnostic sureFailure;

  MatlabPass(
      MatlabProgram program,
      @Nullable DType chosenType,
      KernelRunner evaluator,
      Interpretation.Listener listener) {
    this.program = program;
    this.chosenType = chosenType;
    this.evaluator = evaluator;
    this.listener = listener;
    log = program.newLog();
  }

  @Override
  public void debug(Debugging debugging) {
    if (debugging.tracesNaN()) {
      throw new DiagnosticException(
          Diagnostic.error(null, "--trace-nan is not for MATLAB")
              .withHelp("in MATLAB itself, use 'dbstop if naninf'"));
    }
    mustRun = true;
  }

  @Override
  public Optional<Diagnostic> run(Consumer<Result> results) {
    EntryKernel entry = entry();
    if (entry != null && entry.isRunnable()) {
      return entry.run(evaluator, results);
    } else if (mustRun && sureFailure == null && !log.hasErrors()) {

      log.error(
          entry == null
              ? Diagnostic.error(start(), "only a file that starts with a function can be run")
              : Diagnostic.error(entry.kernel().span(), "run needs the values of the arguments")
                  .withHelp("give them with --args"));
    }
    return Optional.ofNullable(sureFailure);
  }

  @Override
  public List<Kernel> kernels() {
    EntryKernel entry = entry();
    if (sureFailure != null) {
      log.error(sureFailure);
    } else if (entry != null && entry.kernel().outputs().isEmpty()) {
      log.error(
          Diagnostic.error(
              entry.kernel().span(),
              entry.kernel().name() + " gives no numbers that C could return"));
    } else if (entry != null) {
      return entry.kernels();
    }
    return List.of();
  }

  @Override
  public void checkUncalledKernels() {}

  @Override
  public DiagnosticLog log() {
    return log;
  }

  private Span start() {
    return new Span(program.names().main().file(), 0, 0);
  }

  private @Nullable EntryKernel entry() {
    if (!isBuilt && !log.hasErrors()) {
      isBuilt = true;
      if (program.names().entry().isEmpty() && program.call().arguments() != null) {
        log.error(
            Diagnostic.error(start(), "only a file that starts with a function takes --args"));
      }
      try {
        built =
            program
                .names()
                .entry()
                .flatMap(routine -> log.attempt(() -> inFittingType(routine)))
                .orElse(null);
      } catch (Thrown thrown) {
        sureFailure = thrown.diagnostic;
      } catch (Failures.Raised raised) {
        sureFailure = raised.refusal;
      }
    }
    return built;
  }

  /** Arguments of class single give f32, unless something needs more than that. */
  private EntryKernel inFittingType(Routine routine) {
    if (chosenType != null
        || !attempt(routine, DType.F64, Interpretation.Listener.NONE).takesSingles()) {
      return settled(routine, Objects.requireNonNullElse(chosenType, DType.F64), listener);
    }
    try {
      return settled(routine, DType.F32, new SingleOnly(listener));
    } catch (DiagnosticException refusal) {
      EntryKernel wide = settled(routine, DType.F64, listener);
      Diagnostic reason = refusal.diagnostics().get(0);
      Diagnostic warning =
          Diagnostic.warning(
              reason.span(),
              routine.name()
                  + " has single arguments, but is compiled with doubles: "
                  + reason.message());
      log.warn(
          reason.message().equals(SingleOnly.REASON)
              ? warning.withHelp(
                  "for float code make this single, or give up its digits with --float f32")
              : warning);
      return wide;
    }
  }

  /**
   * Elaborates until all that a call can leave in the persistent variables is what one can find.
   */
  private EntryKernel settled(Routine routine, DType floatType, Interpretation.Listener hearing) {
    Persistents state = new Persistents();
    while (true) {
      KernelBuilder attempt = attempt(routine, floatType, hearing);
      Optional<EntryKernel> entry = attempt.build(state);
      if (entry.isPresent()) {
        attempt.warnings().forEach(log::warn);
        return entry.get();
      }
    }
  }

  private KernelBuilder attempt(Routine routine, DType floatType, Interpretation.Listener hearing) {
    return new KernelBuilder(
        program,
        routine,
        new Algebra(floatType, routine.definition().name().span(), evaluator),
        hearing);
  }
}
