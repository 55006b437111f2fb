package dev.loopless.lang.matlab.kernel;

import dev.loopless.lang.matlab.builtin.CoderTypeRows;
import dev.loopless.lang.matlab.elaborate.DeclaredInputs;
import dev.loopless.lang.matlab.elaborate.Interpretation;
import dev.loopless.lang.matlab.syntax.Declaration;
import dev.loopless.lang.matlab.syntax.FunctionDefinition;
import dev.loopless.lang.matlab.syntax.Identifier;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Enumerations;
import dev.loopless.lang.matlab.value.Identity;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Thrown;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The arguments that a kernel is made for, under their names, and which parts of them are fixed.
 */
final class ExampleArguments {
  private final MatlabContext in;
  private final List<Placed> values = new ArrayList<>();

  /** The fixed elements of each array that has some, by its path. */
  private final Map<String, Set<Integer>> fixed = new HashMap<>();

  private boolean hasValues;

  ExampleArguments(
      MatlabProgram program, FunctionDefinition function, MatlabContext in, Interpretation run) {
    this.in = in;
    String given = program.call().arguments();
    String text = given != null ? given : Preconditions.examples(function);
    hasValues = given != null || text.isEmpty();
    List<Datum> list;
    try {
      list = run.evaluate(program.names().expressions(new SourceFile("--args", text)));
    } catch (Thrown mistake) {
      throw new DiagnosticException(mistake.diagnostic);
    }
    in.algebra.at(function.name().span());
    Set<Identity> handles = new HashSet<>();
    for (int at = 0; at < list.size(); at++) {
      Placed argument = new Placed(name(function, list, at), list.get(at));
      argument.addHandles(in, handles);
      values.add(argument.map(in, this::unwrapped));
    }
    for (String flag : program.call().fixed()) {
      Places places = new Places(program.names(), in, run, "--fixed", flag);
      if (given == null) {
        throw new DiagnosticException(
            Diagnostic.error(null, "--fixed needs the value of " + flag)
                .withHelp("give the arguments with --args"));
      }
      places.written().forEach(place -> places.find(place, values, "arguments").forEach(this::fix));
    }
  }

  List<Placed> values() {
    return values;
  }

  /** False if only the classes and sizes of some were given. */
  boolean hasValues() {
    return hasValues;
  }

  boolean isFixed(String path, int element) {
    return fixed.getOrDefault(path, Set.of()).contains(element);
  }

  /** Whether run time gives any number of class single. */
  boolean takeSingles() {
    return values.stream()
        .flatMap(value -> value.arrays(in).entrySet().stream())
        .anyMatch(
            array ->
                array.getValue().type() == NumberClass.SINGLE
                    && fixed.getOrDefault(array.getKey(), Set.of()).size()
                        < array.getValue().dims().count());
  }

  private void fix(Places.Found place) {
    if (place.whole().value() instanceof Numbers) {
      fixed
          .computeIfAbsent(place.whole().path(), first -> new HashSet<>())
          .addAll(place.elements());
    }
    place.whole().items(in).forEach(item -> fix(Places.Found.all(item)));
  }

  /**
   * The example inside {@code coder.Constant} or {@code coder.typeof}. A member of an enumeration
   * is fixed, as its name is.
   */
  private Datum unwrapped(Placed argument) {
    if (Enumerations.areMembers(argument.value())) {
      fix(Places.Found.all(argument));
    }
    if (!(argument.value() instanceof Container type)
        || !type.dims().isScalar()
        || !CoderTypeRows.CLASSES.contains(type.className())) {
      return argument.value();
    }
    Placed inner = new Placed(argument.path(), type.items().get(0));
    if (type.className().equals(CoderTypeRows.CONSTANT)) {
      fix(Places.Found.all(inner));
    } else {
      hasValues = false;
    }
    return unwrapped(inner);
  }

  /** An input's own name, or else one such as {@code options.Gain} or {@code varargin{2}}. */
  private static String name(FunctionDefinition function, List<Datum> arguments, int at) {
    DeclaredInputs declared = DeclaredInputs.of(function);
    int unnamed = declared.unnamed(arguments);
    int repeated = at - declared.positional().size();
    int group = declared.repeating().size();
    if (!declared.options().isEmpty() && at >= unnamed) {
      Optional<Declaration> option =
          (at - unnamed) % 2 == 0 ? Optional.empty() : declared.option(arguments.get(at - 1));
      // Of several values for one option, the last counts.
      boolean isLast =
          IntStream.iterate(at + 1, later -> later < arguments.size(), later -> later + 2)
              .noneMatch(later -> declared.option(arguments.get(later)).equals(option));
      return option
          .filter(found -> isLast)
          .map(found -> found.name().text())
          .orElse("name{" + (at + 1) + "}");
    } else if (group > 0 && repeated >= 0) {
      return declared.repeating().get(repeated % group).name().text()
          + "{"
          + (repeated / group + 1)
          + "}";
    }
    int named = function.inputs().size() - (function.hasVarargin() ? 1 : 0);
    if (at >= named) {
      return "varargin{" + (at - named + 1) + "}";
    }
    Identifier input = function.inputs().get(at);
    return input.isTilde() ? "ignored{" + (at + 1) + "}" : input.text();
  }
}
