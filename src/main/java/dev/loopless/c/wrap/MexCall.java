package dev.loopless.c.wrap;

import static dev.loopless.c.print.CStrings.literal;
import static java.util.Objects.requireNonNull;

import dev.loopless.abi.Member;
import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.matrix.SourceCall;
import dev.loopless.scalar.DType;
import dev.loopless.source.DiagnosticException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The body of a gateway that takes and returns just what a MATLAB function does. It keeps the
 * function's state itself, which starts as zeros.
 */
final class MexCall {
  private static final Set<String> GROUPS = Set.of("struct", "cell");

  private final WrappedKernel kernel;
  private final Signature signature;
  private final Map<Integer, String> cells = new HashMap<>();

  private MexCall(WrappedKernel kernel) {
    this.kernel = kernel;
    signature = kernel.signature();
  }

  static String body(WrappedKernel kernel, SourceCall call) {
    return new MexCall(kernel).body(call);
  }

  private String body(SourceCall call) {
    String usage =
        "["
            + paths(call.results())
            + "] = "
            + kernel.cName()
            + "_mex("
            + paths(call.arguments())
            + ")";
    StringBuilder text = new StringBuilder("(void)plhs, (void)prhs;\n");
    text.append(
        "loopless_check_counts(nlhs, nrhs, %s, %s, %s);\n"
            .formatted(call.results().size(), call.arguments().size(), literal(usage)));
    List<String> passed = new ArrayList<>();
    for (Member member :
        Stream.concat(signature.arguments().stream(), signature.results().stream())
            .filter(each -> !each.isUpdate())
            .toList()) {
      String variable = "loopless_port" + passed.size();
      text.append("static " + CellCopies.declare(member, variable, signature));
      cells.putAll(CellCopies.places(member, variable, signature));
      passed.add(CellCopies.passed(member, variable, signature));
    }
    for (int at = 0; at < call.arguments().size(); at++) {
      text.append(read(call.arguments().get(at), "prhs[" + at + "]", 0));
    }
    text.append(MexSource.call(kernel, passed));
    for (int at = 0; at < call.results().size(); at++) {
      text.append(at == 0 ? "" : "if (nlhs > " + at + ") ")
          .append(write(call.results().get(at), "plhs[" + at + "] = %s;\n", 0));
    }
    return text.toString();
  }

  /** A block that checks an argument or a part of one, and copies its numbers. */
  private String read(SourceCall.Part part, String given, int depth) {
    String array = "loopless_given" + depth;
    String name = literal(part.path());
    StringBuilder text =
        new StringBuilder("const mxArray *" + array + " = " + given + ";\n" + size(part, depth));
    text.append(
        "loopless_expect(%s, %s, %s, \"%s\", %s);\n"
            .formatted(
                array,
                name,
                literal(part.className()),
                joined(part.size(), "x"),
                sized(part, depth)));
    if (part instanceof SourceCall.Array numbers) {
      numbers
          .fixed()
          .forEach(
              (at, number) ->
                  text.append(
                      "loopless_expect_value(%s, %s, %s, %s);\n"
                          .formatted(array, name, at, number(numbers, number))));
      if (numbers.isPassed()) {
        int slot = slot(signature.inputs(), numbers);
        text.append("const double *loopless_values = loopless_entries(" + array + ");\n");
        text.append(
            CellCopies.toCells(
                signature.parameters().get(slot),
                requireNonNull(cells.get(slot)),
                "loopless_values",
                DType.F64));
      }
    } else if (!part.className().equals("function_handle")) {
      SourceCall.Group group = requireGroup(part);
      for (int at = 0; at < group.count(); at++) {
        if (group.className().equals("cell")) {
          text.append(
              read(group.items().get(at), "mxGetCell(" + array + ", " + at + ")", depth + 1));
          continue;
        }
        SourceCall.Group element = element(group, at);
        text.append(
            "loopless_expect_fields(%s, %s, %s);\n".formatted(array, name, element.items().size()));
        for (SourceCall.Part item : element.items()) {
          text.append(
              read(
                  item,
                  "mxGetField(%s, %s, %s)".formatted(array, at, literal(element.field(item))),
                  depth + 1));
        }
      }
    }
    return block(text);
  }

  /** A block that makes a result or a part of one, and hands it to a statement in place of %s. */
  private String write(SourceCall.Part part, String taker, int depth) {
    String array = "loopless_made" + depth;
    StringBuilder text = new StringBuilder(size(part, depth));
    if (part instanceof SourceCall.Array numbers) {
      text.append("double *loopless_values = loopless_room(" + numbers.count() + ");\n");
      if (numbers.isPassed()) {
        int slot = signature.inputs().size() + slot(signature.outputs(), numbers);
        text.append(
            CellCopies.fromCells(
                signature.parameters().get(slot),
                requireNonNull(cells.get(slot)),
                "loopless_values",
                DType.F64));
      } else {
        numbers
            .fixed()
            .forEach(
                (at, number) ->
                    text.append(
                        "loopless_values[" + at + "] = " + number(numbers, number) + ";\n"));
      }
      text.append(
          "mxArray *%s = loopless_array(mx%s_CLASS, %s, loopless_values);\n"
              .formatted(array, part.className().toUpperCase(Locale.ROOT), sized(part, depth)));
    } else {
      SourceCall.Group group = requireGroup(part);
      boolean isCell = group.className().equals("cell");
      text.append(
          (isCell
                  ? "mxArray *%s = mxCreateCellArray(%s);\n"
                  : "mxArray *%s = mxCreateStructArray(%s, 0, NULL);\n")
              .formatted(array, sized(part, depth)));
      for (int at = 0; at < group.count(); at++) {
        if (isCell) {
          text.append(
              write(
                  group.items().get(at), "mxSetCell(" + array + ", " + at + ", %s);\n", depth + 1));
          continue;
        }
        SourceCall.Group element = element(group, at);
        for (SourceCall.Part item : element.items()) {
          text.append(
              write(
                  item,
                  "loopless_set_field("
                      + array
                      + ", "
                      + at
                      + ", "
                      + literal(element.field(item)).replace("%", "%%")
                      + ", %s);\n",
                  depth + 1));
        }
      }
    }
    return block(text.append(taker.formatted(array)));
  }

  private SourceCall.Group requireGroup(SourceCall.Part part) {
    if (!GROUPS.contains(part.className())) {
      throw new DiagnosticException(
          kernel
              .refusal(
                  Wrapper.MEX,
                  part.path()
                      + " is a "
                      + part.className()
                      + ", which MEX functions cannot take apart or make")
              .withHelp(
                  "compile a function around this one that uses structs and char arrays; it can keep an object in a persistent variable"));
    }
    return (SourceCall.Group) part;
  }

  private static SourceCall.Group element(SourceCall.Group structs, int at) {
    return structs.hasFields() ? structs : (SourceCall.Group) structs.items().get(at);
  }

  private static int slot(List<Parameter> parameters, SourceCall.Array array) {
    return parameters.stream().map(Parameter::name).toList().indexOf(array.path());
  }

  private static String number(SourceCall.Array array, double number) {
    double held = array.className().equals("single") ? (float) number : number;
    return Double.isNaN(held) ? "NAN" : Double.toHexString(held).replace("Infinity", "INFINITY");
  }

  private static String size(SourceCall.Part part, int depth) {
    return "static const mwSize loopless_size"
        + depth
        + "[] = {"
        + joined(part.size(), ", ")
        + "};\n";
  }

  /** The rank and the {@link #size}, as arguments. */
  private static String sized(SourceCall.Part part, int depth) {
    return part.size().size() + ", loopless_size" + depth;
  }

  private static String block(CharSequence statements) {
    return "{\n" + statements.toString().indent(2) + "}\n";
  }

  private static String joined(List<Integer> extents, String between) {
    return extents.stream().map(String::valueOf).collect(Collectors.joining(between));
  }

  private static String paths(List<SourceCall.Part> parts) {
    return parts.stream().map(SourceCall.Part::path).collect(Collectors.joining(", "));
  }
}
