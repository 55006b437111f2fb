package dev.loopless.lang.matlab.elaborate;

import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matlab.resolve.MatlabNames;
import dev.loopless.lang.matlab.resolve.Routine;
import dev.loopless.lang.matlab.resolve.Variable;
import dev.loopless.lang.matlab.value.Alternatives;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs functions into one graph, and holds what its parts share. Besides refusing, a run may end in
 * {@link Thrown}, or in {@link Failures.Raised} if each of its paths fails.
 */
public final class Interpretation {
  /** Hears of each value of an expression, and of each variable that is assigned. */
  public interface Listener {
    Listener NONE = (place, value, algebra) -> {};

    void valued(Span place, Datum value, Algebra algebra);
  }

  final MatlabNames names;
  final MatlabContext in;
  final Algebra algebra;
  final Listener listener;
  final ExpressionRunner expressions = new ExpressionRunner(this);
  final StatementRunner statements = new StatementRunner(this);
  final LoopRunner loops = new LoopRunner(this);
  final ChainReader reader = new ChainReader(this);
  final ChainWriter writer = new ChainWriter(this);
  final CallRunner calls = new CallRunner(this);
  final Validation validation = new Validation(this);
  final ObjectModel objects = new ObjectModel(this);
  final ObjectMaker maker = new ObjectMaker(this);

  private final Map<Variable, Slot> persistents = new LinkedHashMap<>();
  private final Map<String, Slot> globals = new HashMap<>();
  private Function<Variable, Datum> firstValues;
  private boolean hasSetGlobal;

  public Interpretation(MatlabNames names, MatlabContext in, Listener listener) {
    this.names = names;
    this.in = in;
    this.listener = listener;
    algebra = in.algebra;
    firstValues = variable -> Numbers.empty(in.algebra);
  }

  public List<Datum> evaluate(MatlabNames.Expressions list) {
    return expressions.all(list.list(), new Workspace(this, list.scope(), null, null));
  }

  /** Exactly so many outputs, each of which has a value. */
  public List<Datum> call(Routine routine, List<Datum> arguments, int outputs, Span site) {
    algebra.at(site);
    return calls.inline(routine, null, arguments, outputs, workspace -> {}).subList(0, outputs);
  }

  /** The persistent variables that have been met, in that order. */
  public Map<Variable, Slot> lasting() {
    return Collections.unmodifiableMap(persistents);
  }

  /** Sets what each persistent variable holds when it is first met, in place of []. */
  public void startPersistentsFrom(Function<Variable, Datum> values) {
    firstValues = values;
  }

  Slot persistent(Variable variable) {
    // It is older than every call, branch and loop.
    return persistents.computeIfAbsent(
        variable, unseen -> filled(new Slot(0), variable.name(), firstValues.apply(variable)));
  }

  /** A global variable has no value until the call gives it one: C cannot see MATLAB's session. */
  Slot global(String name) {
    return globals.computeIfAbsent(name, unseen -> filled(new Slot(0), name, Opaque.UNSET));
  }

  /** Says, once for a kernel, that its caller cannot see what it leaves in global variables. */
  void noteGlobal(String name) {
    if (!hasSetGlobal) {
      hasSetGlobal = true;
      in.warn(
          new Diagnostic(
              Diagnostic.Severity.NOTE,
              in.place(),
              "global variables, such as " + name + ", last only until the kernel returns",
              List.of()));
    }
  }

  static Slot filled(Slot slot, String name, Value value) {
    slot.name = name;
    slot.content = new Slot.Content(value, null);
    return slot;
  }

  /** A value whose being {@link Opaque#UNSET} is an error. */
  Datum defined(Datum value, Supplier<String> problem) {
    if (value == Opaque.UNSET) {
      throw in.error(problem.get());
    } else if (!(value instanceof Alternatives)) {
      return value;
    }
    List<Alternatives.Case> cases = new ArrayList<>(in.possible(value));
    Alternatives.Case unset =
        cases.stream().filter(each -> each.value() == Opaque.UNSET).findFirst().orElse(null);
    if (unset != null && cases.size() > 1) {
      cases.remove(unset);
      in.flow.failures.add(unset.condition(), problem.get());
    }
    return cases.size() == 1 ? defined(cases.get(0).value(), problem) : Alternatives.of(cases);
  }
}
