package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.api.Debugging;
import dev.loopless.front.api.DiagnosticLog;
import dev.loopless.front.flow.Journal;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.resolve.Resolution;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.KernelRunner;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.Span;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What all the elaborators of one pass through a program share. {@link TopLevel} drives them. */
final class Session {
  private final Resolution resolution;
  private final DType floatType;
  private final KernelRunner evaluator;
  private final Listener listener;
  private final Journal journal = new Journal();
  private final Frame globals;
  private final Map<String, Tree.Function> kernels = new LinkedHashMap<>();
  private final Map<String, Value> returned = new HashMap<>();
  private final Set<String> called = new HashSet<>();
  private final Set<Binding> assumedScalars = new HashSet<>();
  private final AddedMethods addedMethods = new AddedMethods();
  private final DiagnosticLog log;

  /** Null unless this is the pass of {@code run}. */
  @Nullable Debugging debugging;

  private long statementStart;
  private boolean exhausted;

  Session(
      Resolution resolution,
      DType floatType,
      KernelRunner evaluator,
      Listener listener,
      DiagnosticLog log) {
    this.resolution = resolution;
    this.floatType = floatType;
    this.evaluator = evaluator;
    this.listener = listener;
    this.log = log;
    globals = new Frame(resolution.globals(), null, journal.tick());
  }

  void warn(Diagnostic warning) {
    log.warn(warning);
  }

  /** Nothing more is tried after this. */
  void stop() {
    exhausted = true;
  }

  boolean hasStopped() {
    return exhausted;
  }

  /** The main file's kernels so far, each as it was last defined. */
  List<Tree.Function> declared() {
    return List.copyOf(kernels.values());
  }

  boolean wasCalled(Tree.Function kernel) {
    return called.contains(kernel.title());
  }

  Value returned(Kernel kernel) {
    return Objects.requireNonNull(returned.get(kernel.name()));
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

  DType floatType() {
    return floatType;
  }

  Resolution resolution() {
    return resolution;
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

  AddedMethods addedMethods() {
    return addedMethods;
  }
}
