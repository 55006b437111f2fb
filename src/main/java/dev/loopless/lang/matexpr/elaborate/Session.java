package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Journal;
import dev.loopless.front.flow.Slot;
import dev.loopless.front.flow.Staleness;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.Program;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.resolve.Resolution;
import dev.loopless.lang.matexpr.resolve.Targets;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.KernelRunner;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One pass through a program. It runs the top-level statements, and then gives the kernels, which
 * see the globals as the file leaves them. An error stops only its own statement or kernel.
 */
public final class Session {
  private final Program program;
  private final DType floatType;
  private final KernelRunner evaluator;
  private final Listener listener;
  private final Journal journal = new Journal();
  private final Frame globals;
  private final Map<String, Tree.Function> kernels = new LinkedHashMap<>();
  private final Map<String, Value> returned = new HashMap<>();
  private final Set<String> called = new HashSet<>();
  private final Set<Binding> assumedScalars = new HashSet<>();
  private final Set<Diagnostic> errors = new LinkedHashSet<>();
  private final Set<Diagnostic> warnings = new LinkedHashSet<>();
  private int next;
  private long statementStart;
  private boolean exhausted;

  /** The evaluator is handed each top-level kernel call, and other values as nameless kernels. */
  public Session(Program program, DType floatType, KernelRunner evaluator, Listener listener) {
    this.program = program;
    this.floatType = floatType;
    this.evaluator = evaluator;
    this.listener = listener;
    globals = new Frame(program.resolution().globals(), null, journal.tick());
    errors.addAll(program.errors());
  }

  /**
   * Runs the whole file, handing on the value of each top-level expression until there is an error.
   *
   * @throws AssertionFailure at the first false {@code @assert}
   */
  public void run(Consumer<Value> results) {
    while (next < program.steps().size()) {
      Program.Step step = program.steps().get(next++);
      execute(step, step.globals().equals(resolution().globals()) ? results : null);
    }
  }

  /**
   * Of the statements that are left, runs only those that define something, as {@code compile}
   * does.
   */
  public void define() {
    while (next < program.steps().size()) {
      Program.Step step = program.steps().get(next++);
      Tree statement = step.statement();
      try {
        if (definesGlobals(statement)) {
          execute(step, null);
        } else if (!(statement instanceof Tree.Broken)) {
          ignore(statement.span());
        }
      } catch (AssertionFailure failure) {
        errors.add(failure.diagnostic());
        exhausted = true;
      }
    }
  }

  /** Each kernel that has no error, as its C function. */
  public List<Kernel> kernels() {
    return elaborate(List.copyOf(kernels.values()));
  }

  /** What one of {@link #kernels} returns: its outputs, in the tuples that hold them. */
  public Value returned(Kernel kernel) {
    return Objects.requireNonNull(returned.get(kernel.name()));
  }

  /** Finds the errors in those kernels that nothing has called. */
  public void checkUncalledKernels() {
    elaborate(
        kernels.values().stream().filter(kernel -> !called.contains(kernel.title())).toList());
  }

  /** Runs a later stage, and keeps its errors with the program's own. */
  public <T> Optional<T> attempt(Supplier<T> stage) {
    try {
      return Optional.of(stage.get());
    } catch (DiagnosticException e) {
      errors.addAll(e.diagnostics());
      return Optional.empty();
    }
  }

  public List<Diagnostic> errors() {
    return program.sorted(List.copyOf(errors));
  }

  public List<Diagnostic> warnings() {
    return program.sorted(List.copyOf(warnings));
  }

  public void warn(Diagnostic warning) {
    warnings.add(warning);
  }

  /** Refuses the program if it has any error so far. */
  public void requireNoErrors() {
    if (!errors.isEmpty()) {
      throw new DiagnosticException(errors());
    }
  }

  /** Forgets the undefined names in an expression that is not run. */
  private void ignore(Span expression) {
    for (Diagnostic error : resolution().errors()) {
      Span place = error.span();
      if (place != null
          && place.file().equals(expression.file())
          && expression.through(place).equals(expression)) {
        errors.remove(error);
      }
    }
  }

  private boolean definesGlobals(Tree statement) {
    return Targets.changedBy(statement).stream()
        .map(resolution()::binding)
        .anyMatch(binding -> binding != null && binding.kind() == Binding.Kind.GLOBAL);
  }

  private void execute(Program.Step step, @Nullable Consumer<Value> results) {
    if (exhausted) {
      return;
    }
    Tree statement = step.statement();
    Elaborator in = new Elaborator(this, newAlgebra(statement.span()), false);
    Settling settling = new Settling(in.algebra);
    boolean isShown =
        results != null
            && !(statement instanceof Tree.Assign
                || statement instanceof Tree.Modified
                || statement instanceof Tree.Function);
    try {
      Value value =
          elaborating(
              in,
              () -> {
                Value last =
                    isShown ? in.evaluate(statement, globals) : in.execute(statement, globals);
                in.names.outerSlots().forEach(settling::settle);
                if (!isShown) {
                  return Value.Singleton.NOTHING;
                }
                Staleness.checkAll(last, statement.span(), in.algebra.steps());
                return settling.settled(last);
              });
      if (results != null && value != Value.Singleton.NOTHING && errors.isEmpty()) {
        results.accept(value);
      }
    } catch (DiagnosticException e) {
      errors.addAll(e.diagnostics());
      in.names
          .outerSlots()
          .forEach(slot -> slot.content = new Slot.Content(Value.Conflict.REPORTED, null));
      in.names.spoil(statement, globals, step.globals());
    }
  }

  private List<Kernel> elaborate(List<Tree.Function> functions) {
    List<Kernel> elaborated = new ArrayList<>();
    for (Tree.Function function : functions) {
      try {
        if (!exhausted) {
          attempt(() -> Kernels.declared(this, function)).ifPresent(elaborated::add);
        }
      } catch (AssertionFailure failure) {
        errors.add(failure.diagnostic());
      }
    }
    return elaborated;
  }

  /** Runs one elaborator's work. Once any has used up its steps, nothing more is tried. */
  <T> T elaborating(Elaborator in, Supplier<T> work) {
    long outer = statementStart;
    statementStart = journal.tick();
    try {
      return work.get();
    } finally {
      statementStart = outer;
      exhausted |= in.algebra.steps().isExhausted();
    }
  }

  Algebra newAlgebra(Span origin) {
    return new Algebra(floatType, origin, evaluator);
  }

  /** When the present kernel or top-level statement began. Slots from before outlive it. */
  long statementStart() {
    return statementStart;
  }

  /** A kernel of another file is a function to call, and becomes C only with that file. */
  void register(Tree.Function kernel) {
    if (isOwn(kernel)) {
      kernels.put(kernel.title(), kernel);
    }
  }

  private boolean isOwn(Tree.Function function) {
    Binding binding = function.name() == null ? null : resolution().binding(function.name());
    return binding != null && binding.scope().equals(resolution().globals());
  }

  void noteReturned(Kernel kernel, Value value) {
    returned.put(kernel.name(), value);
  }

  void noteCall(Tree.Function function) {
    if (function.isKernel() && isOwn(function)) {
      called.add(function.title());
    }
  }

  void assumeScalar(@Nullable Binding argument) {
    if (argument != null) {
      assumedScalars.add(argument);
    }
  }

  boolean assumesScalar(Binding argument) {
    return assumedScalars.contains(argument);
  }

  Resolution resolution() {
    return program.resolution();
  }

  KernelRunner evaluator() {
    return evaluator;
  }

  Listener listener() {
    return listener;
  }

  Journal journal() {
    return journal;
  }

  Frame globals() {
    return globals;
  }
}
