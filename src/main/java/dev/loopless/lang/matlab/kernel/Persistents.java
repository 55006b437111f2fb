package dev.loopless.lang.matlab.kernel;

import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.OR;

import dev.loopless.front.flow.Merging;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matlab.resolve.Variable;
import dev.loopless.lang.matlab.value.Alternatives;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.FunctionHandle;
import dev.loopless.lang.matlab.value.Grid;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import dev.loopless.matrix.Pattern;
import dev.loopless.source.DiagnosticException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a call may find in the persistent variables, as far as the elaborations so far have shown.
 *
 * <p>A <em>phase</em> gives each variable one form. In the first, all are []. Run time holds the
 * number of the phase, and the numbers of each form of each variable. So variables that are always
 * set together are never taken to be set apart.
 */
final class Persistents {
  private static final int MOST_PHASES = Alternatives.MOST;

  /** A variable in one of its forms. */
  private static final class Stored {
    final Variable variable;
    final String form;

    /** A value from an earlier graph under the name of its field. Its constants never change. */
    Placed model;

    Stored(Variable variable, String form, Placed model) {
      this.variable = variable;
      this.form = form;
      this.model = model;
    }
  }

  /** The forms of the variables that are not [], and when a call ends with those. */
  private record Ending(Matrix condition, Set<Stored> phase) {}

  private final List<Stored> stored = new ArrayList<>();
  private final List<Set<Stored>> phases = new ArrayList<>(List.of(Set.of()));

  /** The first function handle of each spelling, which is its form. */
  private final Map<String, FunctionHandle> handles = new HashMap<>();

  private boolean hasGrown;

  boolean isEmpty() {
    return stored.isEmpty();
  }

  private String phaseField() {
    return free(phases.size() == 2 ? "started" : "phase");
  }

  private String free(String wish) {
    return stored.stream().anyMatch(each -> each.model.path().equals(wish))
        ? free(wish + "_")
        : wish;
  }

  private Numbers phaseNumber(int phase) {
    return phases.size() == 2
        ? Numbers.truth(phase == 1)
        : Numbers.of(Matrix.integer(phase), NumberClass.INT32);
  }

  /** The struct that run time holds. Each element that is a constant in it is so in every call. */
  Container model(MatlabContext in) {
    Numbers phase = phaseNumber(0);
    Map<String, Datum> fields = new LinkedHashMap<>();
    fields.put(phaseField(), varying(in, phase));
    stored.forEach(each -> fields.put(each.model.path(), each.model.value()));
    return Container.struct(fields);
  }

  /** An array with no constant in it. Nothing is ever computed from it. */
  private static Numbers varying(MatlabContext in, Numbers numbers) {
    return numbers.with(
        Matrix.of(
            in.algebra
                .graph()
                .placeholder("state", numbers.data().shape(), numbers.data().dtype())));
  }

  /** What a variable holds when a call starts, given the struct of that call. */
  Datum start(MatlabContext in, Container state, Variable variable) {
    Algebra algebra = in.algebra;
    Datum blank = Numbers.empty(algebra);
    Datum value = blank;
    for (int at = 1; at < phases.size(); at++) {
      Matrix phase = ((Numbers) state.field(0, phaseField())).data();
      Matrix isNow = phases.size() == 2 ? phase : algebra.map(CMPEQ, phase, Matrix.integer(at));
      Datum own =
          phases.get(at).stream()
              .filter(each -> each.variable.equals(variable))
              .findFirst()
              .map(each -> state.field(0, each.model.path()))
              .orElse(blank);
      value = Datum.of(Merging.choose(algebra, isNow, own, value));
    }
    return value;
  }

  /** The variables that some call sets. */
  Stream<Variable> variables() {
    return stored.stream().map(each -> each.variable);
  }

  /**
   * The struct after a call that ends with these values. It is empty if they show something new, so
   * that the call must be elaborated again.
   */
  Optional<Container> end(MatlabContext in, Map<Variable, Datum> values) {
    hasGrown = false;
    Map<String, Datum> fields = new HashMap<>();
    List<Ending> endings = List.of(new Ending(Matrix.bool(true), Set.of()));
    for (Map.Entry<Variable, Datum> each : values.entrySet()) {
      Variable variable = each.getKey();
      in.algebra.at(variable.definition().span());
      List<Ending> longer = new ArrayList<>();
      for (Alternatives.Case one :
          byForm(in, variable, plainCases(in, new Placed(variable.name(), each.getValue())))) {
        Stored place = Numbers.isBlank(one.value()) ? null : store(in, variable, one.value());
        if (place != null) {
          fields.put(place.model.path(), one.value());
        }
        for (Ending ending : endings) {
          both(in, ending.condition, one.condition())
              .ifPresent(
                  condition ->
                      longer.add(
                          new Ending(
                              condition,
                              Stream.concat(ending.phase.stream(), Stream.ofNullable(place))
                                  .collect(Collectors.toSet()))));
        }
      }
      endings = requireFew(in, variable.name(), longer);
    }
    for (Ending ending : endings) {
      if (!phases.contains(ending.phase)) {
        phases.add(ending.phase);
        hasGrown = true;
      }
    }
    if (phases.size() > MOST_PHASES) {
      Variable latest = stored.get(stored.size() - 1).variable;
      in.algebra.at(latest.definition().span());
      throw tooMany(in, latest.name());
    } else if (hasGrown) {
      return Optional.empty();
    }
    Value phase = phaseNumber(endings.isEmpty() ? 0 : phases.indexOf(endings.get(0).phase));
    for (Ending ending : endings.stream().skip(1).toList()) {
      phase =
          Merging.choose(
              in.algebra, ending.condition, phaseNumber(phases.indexOf(ending.phase)), phase);
    }
    fields.put(phaseField(), Datum.of(phase));
    return Optional.of(Container.struct(new TreeMap<>(fields)));
  }

  private static <T> List<T> requireFew(MatlabContext in, String name, List<T> cases) {
    if (cases.size() > MOST_PHASES) {
      throw tooMany(in, name);
    }
    return cases;
  }

  private static DiagnosticException tooMany(MatlabContext in, String name) {
    return in.algebra.error(
        "with "
            + name
            + ", the persistent variables take more than "
            + MOST_PHASES
            + " combinations of sizes, classes and texts",
        "give each its final size in the first call");
  }

  /** That two conditions hold, unless they cannot in a call that succeeds. */
  private static Optional<Matrix> both(MatlabContext in, Matrix a, Matrix b) {
    Matrix both = a.isConstant() && a.cell(0).bits() != 0 ? b : in.algebra.map(AND, a, b);
    Datum yes = Numbers.truth(true);
    return in.cases(new Alternatives(List.of(both), List.of(yes, Opaque.UNSET)))
            .get(0)
            .value()
            .equals(yes)
        ? Optional.of(both)
        : Optional.empty();
  }

  /** The values without {@link Alternatives} anywhere in them that a value can be. */
  private List<Alternatives.Case> plainCases(MatlabContext in, Placed value) {
    List<Alternatives.Case> all = new ArrayList<>();
    for (Alternatives.Case outer : in.cases(value.value())) {
      if (!(outer.value() instanceof Grid
          || (outer.value() instanceof FunctionHandle handle && lasts(handle)))) {
        throw in.algebra.error(
            "the persistent "
                + value.path()
                + " cannot hold "
                + outer.value().describe()
                + (outer.value() instanceof FunctionHandle ? " that captures variables" : ""),
            "make it anew in each call");
      }
      Placed one = new Placed(value.path(), outer.value());
      List<Matrix> conditions = List.of(outer.condition());
      List<List<Datum>> choices = List.of(new ArrayList<>());
      for (Placed item : one.items(in)) {
        List<Alternatives.Case> inner = plainCases(in, item);
        if (inner.size() == 1) {
          choices.forEach(items -> items.add(inner.get(0).value()));
          continue;
        }
        List<Matrix> moreConditions = new ArrayList<>();
        List<List<Datum>> moreChoices = new ArrayList<>();
        for (int at = 0; at < choices.size(); at++) {
          List<Datum> items = choices.get(at);
          for (Alternatives.Case next : inner) {
            both(in, conditions.get(at), next.condition())
                .ifPresent(
                    condition -> {
                      moreConditions.add(condition);
                      moreChoices.add(
                          Stream.concat(items.stream(), Stream.of(next.value()))
                              .collect(Collectors.toCollection(ArrayList::new)));
                    });
          }
        }
        conditions = requireFew(in, item.path(), moreConditions);
        choices = moreChoices;
      }
      for (int at = 0; at < choices.size(); at++) {
        all.add(new Alternatives.Case(conditions.get(at), one.withItems(choices.get(at))));
      }
    }
    return all;
  }

  /** Whether a handle holds nothing of the call that made it. */
  private boolean lasts(FunctionHandle handle) {
    List<Value> captured = new ArrayList<>();
    handle.mapParts(
        part -> {
          captured.add(part);
          return part;
        });
    return captured.isEmpty()
        && handles.computeIfAbsent(handle.spelling(), first -> handle).hasFormOf(handle);
  }

  /** One case for each form. Two handle objects of one form are a choice between their numbers. */
  private static Collection<Alternatives.Case> byForm(
      MatlabContext in, Variable variable, List<Alternatives.Case> cases) {
    Map<String, Alternatives.Case> merged = new LinkedHashMap<>();
    for (Alternatives.Case one : cases) {
      merged.merge(
          new Placed(variable.name(), one.value()).form(in),
          one,
          (a, b) -> {
            Map<String, Numbers> others = new Placed("", b.value()).arrays(in);
            Placed either =
                new Placed("", a.value())
                    .mapArrays(
                        in,
                        (path, own) ->
                            (Numbers)
                                Merging.choose(
                                    in.algebra,
                                    a.condition(),
                                    own,
                                    Objects.requireNonNull(others.get(path))));
            return new Alternatives.Case(
                in.algebra.map(OR, a.condition(), b.condition()), either.value());
          });
    }
    return merged.values();
  }

  /** Where a value is kept. An array that differs from its model in any constant loses them all. */
  private Stored store(MatlabContext in, Variable variable, Datum value) {
    String form = new Placed("", value).form(in);
    Stored place =
        stored.stream()
            .filter(each -> each.variable.equals(variable) && each.form.equals(form))
            .findFirst()
            .orElse(null);
    Placed now =
        new Placed(place == null ? free(variable.name()) : place.model.path(), value)
            .mapArrays(in, (path, numbers) -> withConstants(in.algebra, numbers));
    if (place == null) {
      place = new Stored(variable, form, now);
      stored.add(place);
      hasGrown = true;
      return place;
    }
    Map<String, Numbers> arrays = now.arrays(in);
    place.model =
        place.model.mapArrays(
            in,
            (path, model) -> {
              boolean isKept =
                  keepsConstants(model.data(), Objects.requireNonNull(arrays.get(path)).data());
              hasGrown |= !isKept;
              return isKept ? model : varying(in, model);
            });
    return place;
  }

  /** Whether each element that is a constant in one array is that constant in another. */
  static boolean keepsConstants(Matrix before, Matrix after) {
    return IntStream.range(0, before.size())
        .allMatch(
            at ->
                before.cell(at) instanceof Cell.Entry
                    || (!(after.cell(at) instanceof Cell.Entry)
                        && before.cell(at).bits() == after.cell(at).bits()));
  }

  /** With each element that compile time knows as a constant, which outlives the graph. */
  static Numbers withConstants(Algebra algebra, Numbers numbers) {
    Matrix data = algebra.plain(numbers.data());
    Pattern present = Algebra.pattern(data);
    return numbers.with(
        algebra.table(
            data.shape(),
            data.dtype(),
            at -> present.has(at) ? data.cell(at) : Cell.Structural.ZERO));
  }
}
