package dev.loopless.testing.models;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A model's source as it is being written, and the phrases that all families vary in. */
final class Draft {
  final Genes genes;
  private final Map<String, String> arguments = new LinkedHashMap<>();
  private final Map<String, String> helpers = new LinkedHashMap<>();
  private final List<String> declarations = new ArrayList<>();
  private final List<String> statements = new ArrayList<>();

  Draft(Genes genes) {
    this.genes = genes;
  }

  void line(String statement) {
    statements.add(statement);
  }

  String scalar(String name) {
    arguments.put(name, name);
    return name;
  }

  String vector(String name, int size) {
    arguments.put(name, name + "::SVector{" + size + "}");
    return name;
  }

  String matrix(String name, int rows, int cols) {
    arguments.put(name, "%s::SMatrix{%s,%s}".formatted(name, rows, cols));
    return name;
  }

  /** A square argument with one of some structures, which may be packed. */
  String square(String name, int size, String... structures) {
    String structure = genes.among(name + " structure", structures);
    boolean packed =
        structure.matches("Symmetric|Diagonal|.*Triangular") && genes.oneIn(name + " packed", 3);
    if (arguments.put(name, name) == null) {
      declarations.add(
          "input(%s, (%s, %s), %s()%s)"
              .formatted(name, size, size, structure, packed ? ", Packed()" : ""));
    }
    return name;
  }

  void packOutput(String name) {
    declarations.add("output(" + name + ", Packed())");
  }

  boolean hasArgument(String name) {
    return arguments.containsKey(name);
  }

  /** A factor: a literal of either sign, or the argument {@code k}. */
  String coefficient(String gene) {
    String chosen = genes.among(gene, "0.1", "-0.1", "0.5", "-1", "1", "2", "-0.25", "k", "-k");
    return chosen.endsWith("k") ? chosen.replace("k", scalar("k")) : chosen;
  }

  /** An operand as it is, negated or scaled. */
  String scaled(String gene, String operand) {
    return switch (genes.below(gene, 6)) {
      case 0, 1 -> operand;
      case 2 -> "(-" + operand + ")";
      case 3 -> "(" + operand + " / 3)";
      default -> "(" + coefficient(gene + " factor") + " * " + operand + ")";
    };
  }

  /** A sum or a difference of two operands, in one of its spellings. */
  String joined(String gene, String a, String b) {
    return genes
        .among(
            gene,
            "(%1$s - %2$s)",
            "(%1$s + %2$s)",
            "(%2$s - %1$s)",
            "(-%1$s + %2$s)",
            "(-%1$s - %2$s)",
            "(-(%1$s - %2$s))")
        .formatted(a, b);
  }

  /** Defines a function from any scalar to a finite one, and gives its name. */
  String law(String name) {
    return helper(
        name,
        genes.among(
            name,
            "d^3",
            "d * d",
            "d",
            "-d^3",
            "d + 0.1 * d^3",
            "sin(d)",
            "1 - cos(d)",
            "tanh(d)",
            "d / sqrt(1 + d^2)",
            "d / (1 + d * d)",
            "exp(-d^2)",
            "log(1 + d^2)",
            "1 / (1 + exp(-d))",
            "atan(d)",
            "hypot(d, 0.5)",
            "d * abs(d)",
            "max(d, 0)^2",
            "clamp(d, -0.7, 1.2)",
            "d > 0.3 ? d^2 : -d / 2",
            "d < 0 ? 0 : sin(d) * d",
            "abs(d) <= 1 ? d^2 / 2 : abs(d) - 0.5"));
  }

  /** The same, from a vector to one of its size. */
  String vectorLaw(String name) {
    return helper(
        name,
        switch (genes.below(name, 7)) {
          case 0 -> "dot(d, d) * d";
          case 1 -> "-d * sum(abs2, d)";
          case 2 -> "(1 - 0.3 / sqrt(0.01 + dot(d, d))) * d";
          case 3 -> "d / (1 + dot(d, d))^1.5";
          case 4 -> "norm(d) > 1 ? d / norm(d) : d";
          case 5 -> "dot(d, d) < 2 ? zero(d) : (2 - dot(d, d)) * d";
          default -> law(name + "_each") + ".(d)";
        });
  }

  private String helper(String name, String body) {
    helpers.put(name, name + "(d) = " + body + "\n");
    return name;
  }

  /** Items for 1 to {@code count}, parted by a separator. */
  static String list(int count, String separator, IntFunction<String> item) {
    return IntStream.rangeClosed(1, count).mapToObj(item).collect(Collectors.joining(separator));
  }

  String source(List<String> results) {
    StringBuilder text = new StringBuilder(String.join("", helpers.values()));
    text.append("@matexpr function model(" + String.join(", ", arguments.values()) + ")\n");
    if (!declarations.isEmpty()) {
      text.append("    @declare begin\n");
      declarations.forEach(line -> text.append("        " + line + "\n"));
      text.append("    end\n");
    }
    statements.forEach(line -> text.append("    " + line + "\n"));
    return text + "    return " + String.join(", ", results) + "\nend\n";
  }
}
