package dev.loopless.lang.matlab.elaborate;

import dev.loopless.lang.matlab.resolve.Reference;
import dev.loopless.lang.matlab.syntax.Declaration;
import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.lang.matlab.syntax.FunctionDefinition;
import dev.loopless.lang.matlab.syntax.Identifier;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Grid;
import dev.loopless.lang.matlab.value.Opaque;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Carries out {@code arguments} blocks, and the like declarations of properties. */
final class Validation {
  private final Interpretation run;

  Validation(Interpretation run) {
    this.run = run;
  }

  /** Gives a function its inputs, with their defaults and options, unless it declares none. */
  boolean bindDeclared(FunctionDefinition function, List<Datum> arguments, Workspace workspace) {
    DeclaredInputs declared = DeclaredInputs.of(function);
    if (declared.isEmpty()) {
      return false;
    }
    for (Declaration line : declared.options()) {
      if (line.fromClass() != null) {
        throw run.algebra
            .at(line.span())
            .error("options that come from a class are not supported", "list them one by one");
      }
    }
    List<Declaration> positional = declared.positional();
    List<Declaration> repeating = declared.repeating();
    int count = declared.unnamed(arguments);
    if (arguments.size() < count) {
      throw run.in.error(
          function.name().text()
              + " needs "
              + count
              + " arguments, but there are "
              + arguments.size());
    } else if (count > positional.size() && (count - positional.size()) % repeating.size() != 0) {
      throw run.in.error(
          "the repeating arguments of "
              + function.name().text()
              + " come in groups of "
              + repeating.size());
    }
    Map<String, Datum> given = new HashMap<>();
    for (int at = count; at < arguments.size(); at += 2) {
      Datum name = arguments.get(at);
      boolean hasValue = at + 1 < arguments.size();
      Declaration option =
          declared
              .option(name)
              .filter(found -> hasValue)
              .orElseThrow(
                  () ->
                      run.in.error(
                          function.name().text()
                              + " has no argument or option for "
                              + name.describe()));
      given.put(option.name().text(), arguments.get(at + 1));
    }
    workspace.inputs = count;
    for (int at = 0; at < positional.size(); at++) {
      Declaration line = positional.get(at);
      workspace.set(
          line.name().last(),
          checked(
              line,
              at < count
                  ? arguments.get(at)
                  : run.expressions.one(Objects.requireNonNull(line.initial()), workspace),
              workspace));
    }
    for (int member = 0; member < repeating.size(); member++) {
      List<Datum> values = new ArrayList<>();
      for (int at = positional.size() + member; at < count; at += repeating.size()) {
        values.add(checked(repeating.get(member), arguments.get(at), workspace));
      }
      workspace.set(repeating.get(member).name().last(), Container.cells(values));
    }
    bindOptions(declared.options(), given, workspace);
    return true;
  }

  private void bindOptions(
      List<Declaration> options, Map<String, Datum> given, Workspace workspace) {
    options.forEach(line -> workspace.set(line.name().parts().get(0), Container.struct(Map.of())));
    for (Declaration line : options) {
      Expression initial = line.initial();
      Datum value =
          given.containsKey(line.name().text()) || initial == null
              ? given.get(line.name().text())
              : run.expressions.one(initial, workspace);
      if (value != null) {
        Identifier struct = line.name().parts().get(0);
        workspace.set(
            struct,
            ((Container) workspace.get(struct.text()))
                .withField(run.in, 0, line.name().last().text(), checked(line, value, workspace)));
      }
    }
  }

  void checkOutputs(FunctionDefinition function, Workspace workspace) {
    for (Declaration line :
        function.declarations(kind -> kind.has("Output") && !kind.has("Repeating"))) {
      workspace.set(
          line.name().last(),
          run.in.split(
              workspace.get(line.name().text()),
              value -> value == Opaque.UNSET ? value : checked(line, value, workspace)));
    }
  }

  /** A value in the class and size that a line declares, once its validators have seen it. */
  Datum checked(Declaration line, Datum given, Workspace workspace) {
    Span place = run.in.place();
    run.algebra.at(line.span());
    Datum value = run.in.split(given, one -> sized(line, converted(line, one, workspace)));
    for (Expression validator : line.validators()) {
      if (!(validator instanceof Expression.Access call)) {
        throw run.algebra.at(validator.span()).error("a validator must be a function");
      }
      Reference callee = run.names.reference(call);
      List<Datum> arguments =
          call.steps().size() == callee.steps()
              ? List.of(value)
              : call.steps().get(callee.steps()).arguments().stream()
                  .map(
                      argument ->
                          argument.span().text().equals(line.name().text())
                              ? value
                              : run.expressions.one(argument, workspace))
                  .toList();
      run.algebra.at(validator.span());
      run.calls.call(callee, arguments, 0, workspace);
    }
    run.algebra.at(place);
    return value;
  }

  private Datum converted(Declaration line, Datum value, Workspace workspace) {
    String type = line.className() == null ? value.className() : line.className().text();
    if (type.equals(value.className()) || run.objects.ancestry(value).contains(type)) {
      return value;
    }
    Reference converter = run.names.lookup(type, workspace.scope);
    if (List.of("cell", "struct", "function_handle").contains(type)) {
      throw run.in.error(
          line.name().text() + " must be a " + type + ", but this is " + value.describe());
    }
    return run.calls.call(converter, List.of(value), 1, workspace).get(0);
  }

  /** The declared size, in which each colon has some extent. */
  static Dims size(Declaration line, int open) {
    return Dims.of(
        line.size().stream()
            .mapToInt(
                extent -> extent instanceof Expression.Numeral number ? (int) number.value() : open)
            .toArray());
  }

  /** MATLAB turns a vector over, and repeats one number, to fit. */
  private Datum sized(Declaration line, Datum value) {
    Dims dims = value.dims();
    Predicate<Dims> fits =
        each ->
            line.size().isEmpty()
                || (each.rank() <= Math.max(2, line.size().size())
                    && IntStream.range(0, line.size().size())
                        .allMatch(
                            axis ->
                                !(line.size().get(axis) instanceof Expression.Numeral number)
                                    || number.value() == each.extent(axis)));
    if (fits.test(dims)) {
      return value;
    }
    Grid array = run.in.grid(value, line.name().text());
    Dims other = dims.equals(Dims.EMPTY) ? size(line, 0) : Dims.of(dims.cols(), dims.rows());
    if (dims.isScalar()) {
      return array.rearranged(run.in, size(line, 1), at -> 0);
    } else if ((dims.isVector() || dims.equals(Dims.EMPTY))
        && other.count() == dims.count()
        && fits.test(other)) {
      return array.reshaped(run.in, other);
    }
    throw run.in.error(
        line.name().text()
            + " does not have the size that it is declared with: it is "
            + value.describe());
  }
}
