package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.action;
import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.family;
import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;

import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.FunctionHandle;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Built-ins that look at the calling function, or call others. */
final class LanguageRows {
  static final List<MatlabBuiltin> ROWS =
      MatlabBuiltin.join(
          List.of(
              row(
                  "nargin(f?)",
                  "How many arguments this call has, or a function declares.",
                  call ->
                      call.number(
                          call.count() == 0 ? call.caller().inputs() : function(call).inputs())),
              row(
                  "nargout(f?)",
                  "The same for outputs.",
                  call ->
                      call.number(
                          call.count() == 0 ? call.caller().outputs() : function(call).outputs())),
              action(
                  "narginchk(least, most)",
                  "Fails unless `nargin` is in a range.",
                  call -> require(call, call.caller().inputs(), "input")),
              action(
                  "nargoutchk(least, most)",
                  "Fails unless `nargout` is in a range.",
                  call -> require(call, call.caller().outputs(), "output")),
              row(
                  "nargchk(least, most, n, form?)",
                  "A message for `error` if `n` is outside a range, and else `[]`.",
                  LanguageRows::nargchk),
              row(
                  "exist(name, kind?)",
                  "1 for a variable, 2 for a function's file, 5 for a built-in, 8 for a class, else 0.",
                  LanguageRows::exist),
              row(
                  "isvarname(text)",
                  "Whether a variable may have that name.",
                  call ->
                      Numbers.truth(call.get(0).text().filter(LanguageRows::isName).isPresent())),
              row(
                  "who(names...)",
                  "The names of the variables that have values.",
                  call -> listed(call, false)),
              row(
                  "whos(names...)",
                  "Their `name`, `size`, `class`, `sparse` and `complex`.",
                  call -> listed(call, true)),
              new MatlabBuiltin(
                  "[outputs...] = feval(f, arguments...)",
                  "Calls a handle or a named function.",
                  call -> call.caller().call(call.get(0), call.from(1), call.outputs())),
              new MatlabBuiltin(
                  "[outputs...] = builtin(name, arguments...)",
                  "Calls a built-in, even where a method hides it.",
                  call ->
                      MatlabBuiltins.find(call.text(0))
                          .orElseThrow(() -> call.unknownOption(0))
                          .call(call.in(), call.caller(), call.from(1), call.outputs())),
              new MatlabBuiltin(
                  "[outputs...] = subsref(A, subscripts)",
                  "Indexes as `substruct` describes.",
                  call -> call.caller().index(call.get(0), call.get(1), call.outputs())),
              row(
                  "subsasgn(A, subscripts, value)",
                  "Assigns likewise.",
                  call -> call.caller().assignInto(call.get(0), call.get(1), call.get(2))),
              row(
                  "substruct(type, subs, more...)",
                  "A chain of indices, as structs with `type` and `subs`.",
                  LanguageRows::substruct),
              row(
                  "func2str(f)",
                  "The text of a handle.",
                  call -> Numbers.chars(function(call).spelling())),
              row("str2func(text)", "The handle that a text spells.", LanguageRows::function),
              new MatlabBuiltin(
                  "[outputs...] = deal(value, more...)",
                  "One value for every output, or one for each.",
                  LanguageRows::deal),
              row(
                  "mfilename",
                  "The name of the running function's file.",
                  call ->
                      Numbers.chars(
                          call.in().place().file().name().replaceAll("^.*[/\\\\]|\\.m$", "")))),
          family(
              "clear clearvars",
              name ->
                  action(
                      name + "(names...)",
                      "Takes the values from some variables, or from all.",
                      LanguageRows::clear)),
          family(
              "verLessThan isMATLABReleaseOlderThan",
              name ->
                  row(
                      name + "(what, more...)",
                      "False, as in the newest release.",
                      call -> Numbers.truth(false))));

  private static final Set<String> KEYWORDS =
      Set.of(
          "break case catch classdef continue else elseif end for function global if otherwise parfor persistent return spmd switch try while"
              .split(" "));

  private LanguageRows() {}

  static boolean isName(String text) {
    return text.matches("[A-Za-z]\\w{0,62}") && !KEYWORDS.contains(text);
  }

  private static FunctionHandle function(BuiltinCall call) {
    return call.get(0) instanceof FunctionHandle handle
        ? handle
        : call.caller().handle(call.text(0));
  }

  /** What is wrong with a count, given its range as the first two arguments. */
  private static Optional<String> complaint(BuiltinCall call, int count, String what) {
    return count < call.scalar(0)
        ? Optional.of("Not enough " + what + " arguments.")
        : count > call.scalar(1)
            ? Optional.of("Too many " + what + " arguments.")
            : Optional.empty();
  }

  private static void require(BuiltinCall call, int count, String what) {
    complaint(call, count, what)
        .ifPresent(
            message -> {
              throw call.in().raise("", message);
            });
  }

  private static Datum nargchk(BuiltinCall call) {
    Optional<Datum> message = complaint(call, call.integer(2), "input").map(Numbers::chars);
    return (call.count() > 3 && call.text(3).equals("struct")
            ? message.<Datum>map(text -> Container.struct(Map.of("message", text)))
            : message)
        .orElseGet(() -> Numbers.empty(call.algebra()));
  }

  private static Datum exist(BuiltinCall call) {
    String name = call.text(0);
    String kind = call.count() > 1 ? call.text(1) : "";
    if (!Set.of("", "var", "file", "builtin", "class").contains(kind)) {
      throw call.unknownOption(1);
    } else if (!kind.equals("var") && !name.matches("\\w+") && call.caller().existence(name) == 0) {
      throw call.algebra()
          .error(
              "exist cannot look for the file '" + name + "', since generated code has no files");
    }
    return call.in()
        .split(
            kind.isEmpty() || kind.equals("var") ? call.caller().variable(name) : Opaque.UNSET,
            value -> {
              int found =
                  value != Opaque.UNSET
                      ? 1
                      : kind.equals("var") ? 0 : call.caller().existence(name);
              return call.number(
                  switch (kind) {
                    case "file" -> found == 0 ? 0 : 2;
                    case "builtin" -> found == 5 ? 5 : 0;
                    case "class" -> found == 8 ? 8 : 0;
                    default -> found;
                  });
            });
  }

  /** The variables that the arguments name, with {@code *} for any characters, in order. */
  private static List<String> chosen(BuiltinCall call) {
    List<String> patterns = new ArrayList<>();
    for (int at = 0; at < call.count(); at++) {
      String name = call.text(at);
      if (!name.matches("[\\w*]+")
          || Set.of("all", "global", "functions", "classes", "variables").contains(name)) {
        throw call.unknownOption(at);
      }
      patterns.add(name.replaceAll("\\*+", ".*"));
    }
    return call.caller().variables().stream()
        .filter(name -> patterns.isEmpty() || patterns.stream().anyMatch(name::matches))
        .sorted()
        .toList();
  }

  private static void clear(BuiltinCall call) {
    for (int at = 0; at < call.count(); at++) {
      if (!call.caller().variables().contains(call.text(at))
          && call.caller().existence(call.text(at)) == 2) {
        throw call.algebra()
            .error(
                "clearing a function is not supported",
                "its persistent variables start again when the kernel's state does");
      }
    }
    chosen(call).forEach(name -> call.caller().assign(name, Opaque.UNSET));
  }

  private static Datum listed(BuiltinCall call, boolean describes) {
    List<String> names = chosen(call);
    Container.Kind kind =
        describes
            ? Container.Kind.struct(List.of("name", "size", "class", "sparse", "complex"))
            : Container.Kind.CELL;
    return call.in()
        .splitAll(
            names.stream().map(call.caller()::variable).toList(),
            values -> {
              List<Datum> items = new ArrayList<>();
              for (int at = 0; at < names.size(); at++) {
                Datum value = values.get(at);
                if (value != Opaque.UNSET) {
                  items.add(Numbers.chars(names.get(at)));
                  items.addAll(
                      !describes
                          ? List.of()
                          : List.of(
                              call.builtin("size", value),
                              call.builtin("class", value),
                              Numbers.truth(false),
                              Numbers.truth(false)));
                }
              }
              return List.of(
                  new Container(
                      kind,
                      items.isEmpty() && !describes
                          ? Dims.EMPTY
                          : Dims.of(items.size() / kind.width(), 1),
                      items));
            })
        .get(0);
  }

  private static Datum substruct(BuiltinCall call) {
    if (call.count() % 2 == 1) {
      throw call.in().error("substruct needs subscripts for each type");
    }
    return new Container(
        Container.Kind.struct(List.of("type", "subs")),
        Dims.of(1, call.count() / 2),
        call.arguments());
  }

  private static List<Datum> deal(BuiltinCall call) {
    int outputs = Math.max(1, call.outputs());
    if (call.count() != 1 && call.count() != outputs) {
      throw call.in().error("deal needs one argument, or one for each output");
    }
    return call.count() == 1 ? Collections.nCopies(outputs, call.get(0)) : call.arguments();
  }
}
