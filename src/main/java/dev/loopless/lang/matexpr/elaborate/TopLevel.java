package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.api.Debugging;
import dev.loopless.front.api.DiagnosticLog;
import dev.loopless.front.api.Elaboration;
import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.MatexprProgram;
import dev.loopless.lang.matexpr.print.Json;
import dev.loopless.lang.matexpr.print.Prompt;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.resolve.Targets;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.KernelRunner;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a program's top-level statements, and then gives the kernels, which see the globals as the
 * file leaves them. An error stops only its own statement or kernel.
 */
public final class TopLevel implements Elaboration {
  private final List<MatexprProgram.Step> steps;
  private final Session session;
  private final DiagnosticLog log;
  private int next;

  public TopLevel(
      MatexprProgram program, DType floatType, KernelRunner evaluator, Listener listener) {
    steps = program.steps();
    log = program.newLog();
    session = new Session(program.resolution(), floatType, evaluator, listener, log);
  }

  @Override
  public DiagnosticLog log() {
    return log;
  }

  @Override
  public void debug(Debugging debugging) {
    session.debugging = debugging;
  }

  /** The results are the values of the main file's top-level expressions. */
  @Override
  public Optional<Diagnostic> run(Consumer<Result> results) {
    Consumer<Value> shown =
        value -> results.accept(asJson -> asJson ? Json.of(value) : Prompt.of(value));
    try {
      while (next < steps.size()) {
        MatexprProgram.Step step = steps.get(next++);
        execute(step, step.globals().equals(session.resolution().globals()) ? shown : null);
      }
      return Optional.empty();
    } catch (AssertionFailure failure) {
      return Optional.of(failure.diagnostic());
    }
  }

  /**
   * Of the statements that are left, runs only those that define something, as {@code compile}
   * does.
   */
  public void define() {
    while (next < steps.size()) {
      MatexprProgram.Step step = steps.get(next++);
      Tree statement = step.statement();
      try {
        if (definesGlobals(statement)) {
          execute(step, null);
        } else if (!(statement instanceof Tree.Broken)) {
          ignore(statement.span());
        }
      } catch (AssertionFailure failure) {
        log.error(failure.diagnostic());
        session.stop();
      }
    }
  }

  @Override
  public List<Kernel> kernels() {
    define();
    return elaborate(session.declared());
  }

  /** What one of {@link #kernels} returns: its outputs, in the tuples that hold them. */
  public Value returned(Kernel kernel) {
    return session.returned(kernel);
  }

  @Override
  public void checkUncalledKernels() {
    elaborate(session.declared().stream().filter(kernel -> !session.wasCalled(kernel)).toList());
  }

  /** Forgets the undefined names in an expression that is not run. */
  private void ignore(Span expression) {
    for (Diagnostic error : session.resolution().errors()) {
      Span place = error.span();
      if (place != null
          && place.file().equals(expression.file())
          && expression.through(place).equals(expression)) {
        log.retract(error);
      }
    }
  }

  private boolean definesGlobals(Tree statement) {
    if (statement instanceof Tree.Method || statement instanceof Tree.Function) {
      return true;
    } else if (statement instanceof Tree.Call call
        && call.callee() instanceof Tree.Name name
        && session.resolution().binding(name) == null) {
      // A call such as plot!(xs) is meant for Julia.
      return false;
    }
    return Targets.changedBy(statement).stream()
        .map(session.resolution()::binding)
        .anyMatch(binding -> binding != null && binding.kind() == Binding.Kind.GLOBAL);
  }

  private void execute(MatexprProgram.Step step, @Nullable Consumer<Value> results) {
    if (session.hasStopped()) {
      return;
    }
    Tree statement = step.statement();
    Elaborator in = new Elaborator(session, session.newAlgebra(statement.span()), false);
    Settling settling = new Settling(in.algebra, in.flow.memory);
    in.defining = definesGlobals(statement) ? statement : null;
    boolean isShown =
        results != null
            && !(statement instanceof Tree.Assign
                || statement instanceof Tree.Modified
                || statement instanceof Tree.Function);
    try {
      Value value =
          session.elaborating(
              in,
              () -> {
                Value last =
                    isShown
                        ? in.evaluate(statement, session.globals())
                        : in.execute(statement, session.globals());
                in.names.outerSlots().forEach(settling::settle);
                if (!isShown) {
                  return Value.Singleton.NOTHING;
                }
                return settling.settled(in.flow.memory.usable(last));
              });
      if (results != null && value != Value.Singleton.NOTHING && !log.hasErrors()) {
        results.accept(value);
      }
    } catch (DiagnosticException e) {
      e.diagnostics().forEach(log::error);
      in.names
          .outerSlots()
          .forEach(slot -> slot.content = new Slot.Content(Value.Conflict.REPORTED, null));
      in.names.spoil(statement, session.globals(), step.globals());
    }
  }

  private List<Kernel> elaborate(List<Tree.Function> functions) {
    List<Kernel> elaborated = new ArrayList<>();
    for (Tree.Function function : functions) {
      try {
        if (!session.hasStopped()) {
          log.attempt(() -> Kernels.declared(session, function)).ifPresent(elaborated::add);
        }
      } catch (AssertionFailure failure) {
        log.error(failure.diagnostic());
      }
    }
    return elaborated;
  }
}
