package dev.loopless.lang.matexpr.editor;

import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.front.api.Backend;
import dev.loopless.front.api.editor.Markdown;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.print.Prompt;
import dev.loopless.lang.matexpr.value.Records;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.source.DiagnosticException;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Puts values and kernels into words, with the structure and cost that the passes find. */
record Descriptions(Backend backend) {
  /** The most entries of a known matrix that are shown, and the most items of a tuple. */
  private static final int MOST_ENTRIES = 36;

  private static final int MOST_ITEMS = 12;

  /** One line for each different thing that some values are. */
  synchronized String of(List<SeenValues.Sample> samples) {
    List<String> lines =
        samples.stream().map(sample -> of(sample.value(), sample.algebra())).distinct().toList();
    if (lines.size() > 1) {
      return "At different times:\n"
          + lines.stream().map(line -> "- " + line).collect(Collectors.joining("\n"));
    }
    return Markdown.paragraphs(String.join("", lines), knownValue(samples));
  }

  private static String knownValue(List<SeenValues.Sample> samples) {
    List<String> values =
        samples.stream()
            .map(
                sample ->
                    sample.value() instanceof Matrix matrix
                            && matrix.size() <= MOST_ENTRIES
                            && matrix.isConstant()
                        ? Prompt.of(matrix)
                        : "")
            .distinct()
            .toList();
    return values.size() == 1 && !values.get(0).isEmpty() ? Markdown.code("", values.get(0)) : "";
  }

  private String of(Value value, Algebra algebra) {
    Items items = Records.parts(value);
    if (items != null && items.values().size() <= MOST_ITEMS) {
      StringJoiner parts =
          new StringJoiner("; ", value.describe() + ": ", "").setEmptyValue(value.describe());
      for (int at = 0; at < items.values().size(); at++) {
        Value item = items.values().get(at);
        String label = items.names().isEmpty() ? "" : "`" + items.names().get(at) + "` ";
        parts.add(label + (item.holdsValues() ? item.describe() : of(item, algebra)));
      }
      return parts.toString();
    }
    return value instanceof Matrix matrix && matrix.size() > 0
        ? of(matrix, algebra)
        : value.describe();
  }

  /** Compiles a matrix as if it were all that its kernel returns. */
  private String of(Matrix matrix, Algebra algebra) {
    try {
      Expr expr = algebra.expr(matrix);
      Kernel kernel =
          new Kernel(
              "value",
              expr.origin(),
              "",
              algebra.graph(),
              inputs(expr, algebra.graph()),
              List.of(port(expr)));
      Kernel simplified = backend.simplified(kernel);
      String type = type(backend.signature(simplified).outputs().get(0));
      long cost = kernel.inputs().isEmpty() ? 0 : backend.operations(simplified);
      return cost == 0 ? type : type + ", " + operations(cost) + " from the inputs";
    } catch (DiagnosticException refused) {
      return matrix.describe();
    }
  }

  /** The inputs that an expression reads, each at its index, with scalars in the gaps. */
  private static List<Kernel.Port> inputs(Expr expr, Graph graph) {
    List<Kernel.Port> ports = new ArrayList<>();
    for (Expr each : Expr.reachable(List.of(expr))) {
      if (each.op() instanceof Op.Input input) {
        while (ports.size() <= input.index()) {
          ports.add(
              port(
                  graph.node(
                      new Op.Input(
                          ports.size(), "", Shape.SCALAR, graph.floatType(), Structure.DENSE))));
        }
        ports.set(input.index(), port(each).with(each, input.structure()));
      }
    }
    return ports;
  }

  private static Kernel.Port port(Expr value) {
    return new Kernel.Port("m" + value.id(), value.origin(), value, Structure.DENSE, false);
  }

  /** A kernel's C function: what goes in and out, and its exact cost. */
  synchronized String of(Kernel kernel) {
    try {
      StringJoiner lines = new StringJoiner("\n");
      Kernel simplified = backend.simplified(kernel);
      Signature signature = backend.signature(simplified);
      for (Parameter each :
          signature.parameters().subList(0, kernel.inputs().size() + kernel.outputs().size())) {
        lines.add(
            (each.role() == Role.OUTPUT ? "- returns `" : "- `")
                + each.name()
                + "`: "
                + type(each));
      }
      if (signature.canFail()) {
        lines.add("- can fail, and then returns a status other than 0");
      }
      String cost = operations(backend.operations(simplified));
      return Markdown.paragraphs(
          lines.toString(),
          "Compiles to "
              + cost
              + " for the "
              + backend.target().name().toLowerCase(Locale.ROOT)
              + " target.");
    } catch (DiagnosticException refused) {
      return "";
    }
  }

  private static String type(Parameter parameter) {
    Shape shape = parameter.shape();
    String element = Prompt.element(parameter.dtype());
    if (shape.isScalar()) {
      return "scalar " + element;
    }
    Structure structure = parameter.structure();
    int zeros = shape.size() - parameter.pattern().count();
    boolean isSparse =
        zeros > 0 && (structure == Structure.DENSE || structure == Structure.SYMMETRIC);
    return shape
        + " "
        + (isSparse && structure == Structure.DENSE ? "sparse" : structure)
        + (shape.cols() == 1 ? " vector of " : " matrix of ")
        + element
        + (isSparse ? " with " + count(zeros, "structural zero") : "");
  }

  private static String operations(long count) {
    return count(count, "operation");
  }

  private static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
