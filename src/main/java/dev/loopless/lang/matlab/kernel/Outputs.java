package dev.loopless.lang.matlab.kernel;

import dev.loopless.lang.matlab.syntax.FunctionDefinition;
import dev.loopless.lang.matlab.syntax.Identifier;
import dev.loopless.lang.matlab.value.Alternatives;
import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Enumerations;
import dev.loopless.lang.matlab.value.Grid;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** What a call gives, under its names, in forms that C can return. */
final class Outputs {
  /** The most that a {@code varargout} may be asked for. */
  static final int MOST = 1000;

  private final MatlabContext in;
  private final List<Placed> values = new ArrayList<>();
  private final Map<String, List<Alternatives.Case>> forms = new LinkedHashMap<>();

  Outputs(MatlabContext in, FunctionDefinition function, List<Datum> returned) {
    this.in = in;
    int named = function.namedOutputCount();
    for (int at = 0; at < returned.size(); at++) {
      Identifier written = function.outputs().get(Math.min(at, named));
      in.algebra.at(written.span());
      Placed output =
          new Placed(
              at < named ? written.text() : "varargout{" + (at - named + 1) + "}",
              returned.get(at));
      if (at == 0) {
        failWhereEmpty(output);
      }
      output.addHandles(in, new HashSet<>());
      add(output.map(in, this::returnable));
    }
  }

  /** A function says that it has no result by an empty first output. C says so by its status. */
  private void failWhereEmpty(Placed output) {
    List<Alternatives.Case> cases = in.cases(output.value());
    if (cases.stream().filter(each -> !each.value().dims().isEmpty()).count() == 1
        && cases.size() > 1) {
      String problem = output.path() + " is empty";
      cases.stream()
          .filter(each -> each.value().dims().isEmpty())
          .forEach(each -> in.flow.failures.add(each.condition(), problem));
      in.warn(
          Diagnostic.warning(
              in.place(), "C cannot return an empty array, so a call fails if " + problem));
    }
  }

  List<Placed> values() {
    return values;
  }

  /**
   * The cases of each array for which run time decides the class, or between a row and a column, by
   * its path. C returns it as doubles.
   */
  Map<String, List<Alternatives.Case>> forms() {
    return forms;
  }

  void add(Placed output) {
    if (values.stream().anyMatch(other -> other.path().equals(output.path()))) {
      throw in.algebra.error("two outputs would both be named " + output.path());
    }
    values.add(output);
  }

  private Datum returnable(Placed output) {
    List<Alternatives.Case> cases = in.cases(output.value());
    Datum first = cases.get(0).value();
    if (cases.size() == 1) {
      if (Enumerations.areMembers(first)) {
        return returnable(new Placed(output.path(), Enumerations.plain(in, (Container) first)));
      } else if (first instanceof Grid) {
        return first;
      }
      throw in.algebra.error(
          "C cannot return " + output.path() + ", which is " + first.describe(),
          "leave it out, with --nargout if it is among the last outputs");
    } else if (cases.stream()
        .map(Alternatives.Case::value)
        .allMatch(
            each ->
                each instanceof Numbers numbers
                    && numbers.type() != NumberClass.CHAR
                    && (each.dims().equals(first.dims())
                        || (each.dims().isVector()
                            && first.dims().isVector()
                            && each.dims().count() == first.dims().count())))) {
      forms.put(output.path(), cases);
      boolean hasOneSize =
          cases.stream().allMatch(each -> each.value().dims().equals(first.dims()));
      Dims dims = hasOneSize ? first.dims() : Dims.of(first.dims().count(), 1);
      if (!hasOneSize) {
        in.warn(
            Diagnostic.warning(
                in.place(),
                "run time decides whether "
                    + output.path()
                    + " is a row or a column; C and MEX return a column"));
      }
      return in.split(
          output.value(),
          each -> Casts.to(in, (Numbers) each, NumberClass.DOUBLE).reshaped(in, dims));
    }
    Diagnostic error =
        in.refusal(
                "C must know the size and the text of "
                    + output.path()
                    + ", but run time decides whether it is "
                    + Alternatives.of(cases).describe(),
                cases.stream().map(Alternatives.Case::condition).toList())
            .diagnostics()
            .get(0);
    throw new DiagnosticException(
        error.withHelp(
            "give it numbers of one size on every path, or leave it out with --nargout"));
  }

  /** An argument that holds handle objects, after the call. Only its numbers may have changed. */
  Placed updated(Placed before, Placed after) {
    Placed now = after.map(in, each -> Alternatives.of(in.cases(each.value())));
    requireSameForm(before, now);
    return now;
  }

  private void requireSameForm(Placed before, Placed now) {
    List<Placed> items = before.items(in);
    Map<String, Placed> changed =
        now.items(in).stream().collect(Collectors.toMap(Placed::path, item -> item));
    items.stream()
        .filter(item -> changed.containsKey(item.path()))
        .forEach(item -> requireSameForm(item, Objects.requireNonNull(changed.get(item.path()))));
    if (now.value().isUndecided() || !before.form(in).equals(now.form(in))) {
      throw in.algebra.error(
          "the call changes "
              + before.path()
              + " from "
              + before.value().describe()
              + " to "
              + now.value().describe()
              + ", but its C struct cannot change",
          "give it its final size and class in --args, or keep the object in a persistent variable");
    } else if (before.value() instanceof Numbers old
        && !Persistents.keepsConstants(
            old.data(), Persistents.withConstants(in.algebra, (Numbers) now.value()).data())) {
      throw in.algebra.error(
          "the call changes " + before.path() + ", which therefore cannot be fixed");
    }
  }
}
