package dev.loopless.lang.matlab.value;

import dev.loopless.front.flow.Activation;
import dev.loopless.front.flow.Branches;
import dev.loopless.front.flow.ControlFlow;
import dev.loopless.front.flow.Journal;
import dev.loopless.front.flow.PathEnd;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.matrix.Failure;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Values;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The graph under construction, and the two ways in which a program can go wrong. What MATLAB
 * itself would stop at is an {@link #error}, which only matters if run time gets there. What MATLAB
 * can do and we cannot is refused at once, by {@link Algebra#error}.
 */
public final class MatlabContext {
  public final Algebra algebra;
  public final ControlFlow flow;
  private final Branches branches;
  private final Consumer<Diagnostic> warned;

  /** The errors that are no doing of the program's, and lie in a branch of its own. */
  private final Set<Failure> slips = new HashSet<>();

  /** The assignments that have been seen to grow an array. */
  final Set<Span> growths = new HashSet<>();

  /** The failures at which MATLAB would stop too, as against those that are limits of ours. */
  private final Set<Failure> errors = new HashSet<>();

  private int splits;
  private boolean hasPrinted;

  /** The condition under which the innermost {@code try}, or the kernel, was reached. */
  private Matrix catching = Matrix.bool(true);

  public MatlabContext(Algebra algebra, Consumer<Diagnostic> warned) {
    this.algebra = algebra;
    this.warned = warned;
    algebra.wholeNumbers().inexact = "an index or a count is not a whole number";
    flow = new ControlFlow(algebra, new Journal());
    flow.activation = flow.newCall(place());
    branches = new Branches(flow);
  }

  public Span place() {
    return algebra.steps().place();
  }

  public void warn(Diagnostic warning) {
    warned.accept(warning);
  }

  /** Says, once for a kernel, that it prints nothing. */
  public void notePrinting() {
    if (!hasPrinted) {
      hasPrinted = true;
      warn(
          new Diagnostic(
              Diagnostic.Severity.NOTE,
              place(),
              "printing is ignored, here and everywhere else",
              List.of()));
    }
  }

  /** MATLAB would stop here. The caller throws what is returned. */
  public RuntimeException error(String message) {
    if (isSure()) {
      return new Thrown("", Diagnostic.error(place(), message), false);
    } else if (splits == 0) {
      slips.add(new Failure(message, place()));
    }
    return flow.failures.raise(catchable(message));
  }

  /**
   * A likely mistake in a branch that run time may skip. No {@code try} catches it, since MATLAB
   * might go on.
   */
  public RuntimeException suspected(String message) {
    slips.add(new Failure(message, place()));
    return flow.failures.raise(message);
  }

  private String catchable(String message) {
    errors.add(new Failure(message, place()));
    return message;
  }

  /** The same for an error that the program asks for. */
  public RuntimeException raise(String identifier, String message) {
    return isSure()
        ? new Thrown(identifier, Diagnostic.error(place(), message), true)
        : flow.failures.raise(catchable(message));
  }

  /** {@link #raise Raises} an error where a condition holds. */
  public void raiseIf(Matrix condition, String identifier, String message) {
    Values known = algebra.known(condition);
    if (known == null) {
      flow.failures.add(condition, catchable(message));
    } else if (known.get(0) != 0) {
      throw raise(identifier, message);
    }
  }

  private boolean isSure() {
    Matrix reached = flow.reachedAnd(Matrix.bool(true));
    return algebra.known(reached) != null || reached.cell(0).equals(catching.cell(0));
  }

  /**
   * Runs a {@code try}. The handler gets the error if the body's one path leads to it, and null if
   * run time decides on one.
   *
   * @param jumps whether the body may be left by {@code return}, {@code break} or {@code continue}
   */
  public void catching(Runnable body, boolean jumps, Function<@Nullable Thrown, Value> handler) {
    Span place = place();
    List<RuntimeException> ends = new ArrayList<>();
    Runnable watched =
        () -> {
          Matrix outer = catching;
          int earlier = flow.failures.count();
          catching = flow.reachedAnd(Matrix.bool(true));
          try {
            body.run();
          } catch (PathEnd | Activation.Returned end) {
            ends.add(end);
          } finally {
            catching = outer;
          }
          if (flow.failures.count() > earlier
              && (jumps || !flow.failures.areAmong(errors, earlier))) {
            throw algebra
                .at(place)
                .error(
                    "try is not supported around "
                        + (jumps ? "a jump" : "an index, a loop or a built-in")
                        + " whose success only run time decides",
                    "test the condition with if instead");
          }
        };
    Supplier<Value> sequel =
        () -> {
          if (ends.isEmpty()) {
            return Value.Singleton.NOTHING;
          } else if (ends.get(0) instanceof Thrown thrown) {
            return handler.apply(thrown);
          }
          throw ends.get(0);
        };
    Diagnostic spoilt =
        Diagnostic.error(
                place, "run time decides whether this try has assigned a variable when it fails")
            .withHelp("assign it in the catch as well");
    branches.recover(
        place, watched, sequel, new Value.Conflict(List.of(spoilt)), () -> handler.apply(null));
  }

  /** The kernel's status, with a warning for each failure in it that looks like a mistake. */
  public Kernel.@Nullable Status status() {
    Kernel.Status status = flow.failures.status();
    for (Failure failure : status == null ? List.<Failure>of() : status.failures()) {
      if (slips.contains(failure)) {
        warn(
            Diagnostic.warning(
                failure.span(), "a call that gets here fails: " + failure.message()));
      }
    }
    return status;
  }

  /** The numbers of an array that compile time must know, being {@code what}, as in "a size". */
  public Values known(Numbers numbers, String what) {
    Values known = algebra.known(numbers.data());
    if (known == null) {
      throw refusal(what + " must be known at compile time", List.of(numbers.data()));
    }
    return known;
  }

  /** Refuses something that is left to run time, and names the arguments that it depends on. */
  public DiagnosticException refusal(String message, List<Matrix> causes) {
    return new DiagnosticException(
        Culprits.named(algebra, Diagnostic.error(place(), message), causes));
  }

  /** Runs one of two pieces of work, or if only run time can tell which, both. */
  public Value choose(Matrix condition, Supplier<Value> then, Supplier<Value> otherwise) {
    Span place = place();
    try {
      return branches.choose(place, condition, () -> at(place, then), () -> at(place, otherwise));
    } catch (DiagnosticException refusal) {
      throw new DiagnosticException(
          refusal.diagnostics().stream()
              .map(error -> Culprits.switchOf(algebra, error, place, condition))
              .toList());
    }
  }

  private Value at(Span place, Supplier<Value> work) {
    algebra.at(place);
    return work.get();
  }

  /** The alternatives of a value that are possible where the program stands. */
  public List<Alternatives.Case> possible(Datum value) {
    return Alternatives.possible(
        algebra, value, value instanceof Alternatives ? flow.failures.facts() : List.of());
  }

  /** The same with a case for each length of a selection, so that none is undecided. */
  public List<Alternatives.Case> cases(Datum value) {
    List<Alternatives.Case> all = new ArrayList<>();
    for (Alternatives.Case outer : possible(value)) {
      if (outer.value() instanceof Selected selected) {
        selected
            .cases(this)
            .forEach(
                inner ->
                    all.add(
                        new Alternatives.Case(
                            Alternatives.both(algebra, outer.condition(), inner.condition()),
                            inner.value())));
      } else {
        all.add(outer);
      }
    }
    return value instanceof Selected ? possible(Alternatives.of(all)) : all;
  }

  /** Does some work on a value, or on each of its {@link Alternatives}. */
  public Datum split(Datum value, Function<Datum, Datum> work) {
    return value.isUndecided()
        ? splitAll(List.of(value), one -> List.of(work.apply(one.get(0)))).get(0)
        : work.apply(value);
  }

  /** The same for several values, and work with several results. */
  public List<Datum> splitAll(List<Datum> values, UnaryOperator<List<Datum>> work) {
    for (int at = 0; at < values.size(); at++) {
      if (values.get(at).isUndecided()) {
        int position = at;
        return each(
            cases(values.get(at)),
            value -> {
              List<Datum> narrowed = new ArrayList<>(values);
              narrowed.set(position, value);
              return splitAll(narrowed, work);
            });
      }
    }
    return work.apply(values);
  }

  /** Does some work for each case, as the branches of a choice. Exactly one of them holds. */
  List<Datum> each(List<Alternatives.Case> cases, Function<Datum, List<Datum>> work) {
    Alternatives.Case first = cases.get(0);
    if (cases.size() == 1) {
      return work.apply(first.value());
    }
    splits++;
    try {
      return UnevenList.unpacked(
          Datum.of(
              choose(
                  first.condition(),
                  () -> UnevenList.packed(work.apply(first.value())),
                  () -> UnevenList.packed(each(cases.subList(1, cases.size()), work)))));
    } finally {
      splits--;
    }
  }

  /** The values in a tuple, which is how several go through the shared control flow. */
  public static List<Datum> unpacked(Value tuple) {
    return ((Items) tuple.usable()).values().stream().map(Datum::of).toList();
  }

  /** A value that must be numbers, truths or characters, being {@code what}. */
  public Numbers numbers(Datum value, String what) {
    if (Enumerations.numbered(this, value) instanceof Numbers numbers) {
      return numbers;
    }
    throw unfit(value, what + " must be numbers");
  }

  /** A value that must be an array of any class. */
  public Grid grid(Datum value, String what) {
    if (value instanceof Grid grid) {
      return grid;
    }
    throw unfit(value, what + " must be an array");
  }

  /** A value that must be one text. */
  public String text(Datum value, String what) {
    return value.text().orElseThrow(() -> unfit(value, what + " must be text"));
  }

  /** Refuses a value that is not what {@code demand} says. */
  public DiagnosticException unfit(Datum value, String demand) {
    return value instanceof Alternatives several
        ? refusal(
            demand
                + " of one size and class, but run time decides whether this is "
                + value.describe(),
            several.tests())
        : algebra.error(demand + ", but this is " + value.describe());
  }
}
