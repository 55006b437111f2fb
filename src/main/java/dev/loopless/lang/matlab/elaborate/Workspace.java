package dev.loopless.lang.matlab.elaborate;

import dev.loopless.front.flow.Region;
import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Clock;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matlab.resolve.Routine;
import dev.loopless.lang.matlab.resolve.Scope;
import dev.loopless.lang.matlab.resolve.Variable;
import dev.loopless.lang.matlab.syntax.Identifier;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import dev.loopless.source.DiagnosticException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The variables of one call. */
final class Workspace {
  /** What {@code end} measures: one of so many subscripts of an array. */
  record Measure(Supplier<Datum> array, int position, int count) {}

  /** What {@code break} and {@code continue} leave. A loop that has neither needs no region. */
  record Exits(@Nullable Region loop, @Nullable Region turn) {}

  final Scope scope;

  /** Null for an anonymous function, and outside any function. */
  final @Nullable Routine routine;

  /** That of the function which a nested or anonymous one is written in. */
  private final @Nullable Workspace outer;

  private final Interpretation run;
  private final long birth;
  private final Map<Variable, Slot> slots = new HashMap<>();
  private final Map<Variable, Slot> declarations = new HashMap<>();

  int inputs;
  int outputs;
  @Nullable Measure measure;
  Exits exits = new Exits(null, null);

  Workspace(Interpretation run, Scope scope, @Nullable Routine routine, @Nullable Workspace outer) {
    this.run = run;
    this.scope = scope;
    this.routine = routine;
    this.outer = outer;
    // A handle to a nested function keeps these variables after the call.
    birth =
        routine != null && !routine.nested().isEmpty()
            ? run.in.flow.lastingSlot().birth
            : Clock.tick();
  }

  /** The workspace of a function that this one is, or is written in. */
  Workspace of(Scope owner) {
    return scope.equals(owner) ? this : Objects.requireNonNull(outer).of(owner);
  }

  /** The named function that its code lies in. */
  Optional<Routine> function() {
    return routine != null || outer == null ? Optional.ofNullable(routine) : outer.function();
  }

  /** Gives an anonymous function its own copy of a variable. */
  void capture(Variable variable, Datum value) {
    slots.put(variable, Interpretation.filled(new Slot(birth), variable.name(), value));
  }

  Slot slot(Variable variable) {
    Slot own = slots.get(variable);
    if (own != null) {
      return own;
    }
    return switch (variable.storage()) {
      case PERSISTENT -> run.persistent(variable);
      case GLOBAL -> {
        if (!(Objects.requireNonNull(declaration(variable).content).value() instanceof Numbers)) {
          throw run.algebra.error(
              variable.name() + " is global only on some paths to here, which is not supported",
              "declare it before its first use, outside any branch, and do not clear it");
        }
        yield run.global(variable.name());
      }
      case LOCAL -> {
        Workspace home = of(variable.owner());
        yield home.slots.computeIfAbsent(
            variable,
            unseen -> Interpretation.filled(new Slot(home.birth), variable.name(), Opaque.UNSET));
      }
    };
  }

  /** Holds a number while a global variable's declaration is in force in this call. */
  private Slot declaration(Variable variable) {
    Workspace home = of(variable.owner());
    return home.declarations.computeIfAbsent(
        variable,
        unseen -> Interpretation.filled(new Slot(home.birth), variable.name(), Opaque.UNSET));
  }

  void declareGlobal(Variable variable) {
    run.in.flow.assign(declaration(variable), new Slot.Content(Numbers.truth(true), null));
  }

  /** What a variable holds, which may be unset or a conflict. */
  Value content(Variable variable) {
    return Objects.requireNonNull(slot(variable).content).value();
  }

  Datum get(Variable variable) {
    Value content = content(variable);
    Datum value;
    try {
      value = Datum.of(content);
    } catch (DiagnosticException conflict) {
      throw conflict.noted(run.in.place(), variable.name() + " is used here");
    }
    if (variable.storage() == Variable.Storage.GLOBAL
        && run.in.possible(value).stream().anyMatch(each -> each.value() == Opaque.UNSET)) {
      throw run.algebra.error(
          "the global variable "
              + variable.name()
              + " is read before the call sets it, which is not supported",
          "compile a function that declares it, sets it from an argument and then calls this one; or if no other function needs it, make it persistent");
    }
    return value;
  }

  Datum get(String name) {
    return scope.variable(name).map(this::get).orElse(Opaque.UNSET);
  }

  void set(Variable variable, Datum value) {
    if (value instanceof Numbers numbers) {
      run.algebra.name(numbers.data(), variable.name());
    }
    // Clearing a global variable leaves its value to the other functions.
    boolean unlinks = value == Opaque.UNSET && variable.storage() == Variable.Storage.GLOBAL;
    if (!unlinks && variable.storage() == Variable.Storage.GLOBAL) {
      run.noteGlobal(variable.name());
    }
    run.in.flow.assign(
        unlinks ? declaration(variable) : slot(variable), new Slot.Content(value, null));
  }

  void set(Identifier name, Datum value) {
    if (!name.isTilde()) {
      set(scope.variable(name.text()).orElseThrow(), value);
      run.listener.valued(name.span(), value, run.algebra);
    }
  }
}
