package dev.loopless.lang.matlab.builtin;

import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.MatlabContext;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One row of the table. Calls, hover and the reference page all come from it.
 *
 * @param signature as in {@code [m, i] = max(A, B?, dim?)}. A question mark makes an argument
 *     optional, and dots allow any number of arguments or outputs. Without {@code =} there is one
 *     output, and {@code [] =} gives none.
 */
public record MatlabBuiltin(String signature, String documentation, Body body) {
  /** What a call gives: at least the outputs that it {@linkplain BuiltinCall#outputs asks for}. */
  public interface Body {
    List<? extends Datum> apply(BuiltinCall call);
  }

  /** The body of a function with one output. */
  public interface Single {
    Datum apply(BuiltinCall call);
  }

  /** The body of a function without outputs. */
  public interface Action {
    void apply(BuiltinCall call);
  }

  static MatlabBuiltin row(String signature, String documentation, Single body) {
    return new MatlabBuiltin(signature, documentation, call -> List.of(body.apply(call)));
  }

  static MatlabBuiltin action(String signature, String documentation, Action body) {
    return new MatlabBuiltin(
        "[] = " + signature,
        documentation,
        call -> {
          body.apply(call);
          return List.of();
        });
  }

  /** A row for each of some names, which spaces separate. */
  static List<MatlabBuiltin> family(String names, Function<String, MatlabBuiltin> row) {
    return Stream.of(names.split(" ")).map(row).toList();
  }

  @SafeVarargs
  static List<MatlabBuiltin> join(List<MatlabBuiltin>... lists) {
    List<MatlabBuiltin> rows = new ArrayList<>();
    for (List<MatlabBuiltin> list : lists) {
      rows.addAll(list);
    }
    return List.copyOf(rows);
  }

  public String name() {
    int open = signature.indexOf('(');
    return signature
        .substring(signature.indexOf('=') + 1, open < 0 ? signature.length() : open)
        .strip();
  }

  /** Every call asks for them, and a split at one character compiles no pattern. */
  private List<String> parameters() {
    int open = signature.indexOf('(');
    return open < 0
        ? List.of()
        : List.of(signature.substring(open + 1, signature.length() - 1).split(","));
  }

  public int leastInputs() {
    return (int)
        parameters().stream().filter(each -> !each.endsWith("?") && !each.endsWith("...")).count();
  }

  public int mostInputs() {
    return signature.endsWith("...)") ? Integer.MAX_VALUE : parameters().size();
  }

  public int mostOutputs() {
    String outputs = signature.substring(0, signature.indexOf('=') + 1);
    return outputs.contains("...")
        ? Integer.MAX_VALUE
        : outputs.startsWith("[]") ? 0 : 1 + (int) outputs.chars().filter(c -> c == ',').count();
  }

  private static String counted(int count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** Calls it, once for each combination of its arguments' {@link Alternatives}. */
  public List<Datum> call(MatlabContext in, Caller caller, List<Datum> arguments, int outputs) {
    if (arguments.size() < leastInputs()
        || arguments.size() > mostInputs()
        || outputs > mostOutputs()) {
      throw in.algebra.error(
          name()
              + " is not supported with "
              + (outputs > mostOutputs()
                  ? counted(outputs, "output")
                  : counted(arguments.size(), "argument")),
          "it is " + signature);
    }
    Datum selected = OnSelections.apply(new BuiltinCall(in, caller, name(), arguments, outputs));
    return selected != null
        ? List.of(selected)
        : in.splitAll(
            arguments,
            plain -> {
              List<? extends Datum> results =
                  body.apply(new BuiltinCall(in, caller, name(), plain, outputs));
              return List.copyOf(
                  results.subList(0, Math.min(results.size(), Math.max(1, outputs))));
            });
  }
}
