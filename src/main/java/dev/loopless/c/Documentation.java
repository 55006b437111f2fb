package dev.loopless.c;

import dev.loopless.c.name.Scope;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Kernel;
import dev.loopless.uir.Kernel.Parameter;
import dev.loopless.uir.Kernel.Role;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Signature;
import dev.loopless.uir.Signature.Matrix;
import dev.loopless.uir.Signature.Storage;
import dev.loopless.uir.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** The comment above a kernel's declaration: its docstring, then where each entry is stored. */
final class Documentation {
  /** Between the characters of what would open or close a comment, or start a trigraph. */
  private static final Pattern INSIDE_TOKEN =
      Pattern.compile("(?<=\\*)(?=/)|(?<=/)(?=\\*)|(?<=\\?\\?)(?=[=/'()!<>-])");

  /** Controls, and the marks that reverse the text's direction, about which compilers warn. */
  private static final Pattern INVISIBLE =
      Pattern.compile("[\\p{Cntrl}\\u202a-\\u202e\\u2066-\\u2069&&[^\\t]]");

  private Documentation() {}

  static String of(Export export) {
    List<String> lines =
        new ArrayList<>(export.signature().documentation().strip().lines().toList());
    if (!lines.isEmpty()) {
      lines.add("");
    }
    return comment(lines, export.kernel(), export.signature(), slot -> "");
  }

  static String of(Batch batch, Signature signature) {
    Kernel kernel = batch.instance();
    String n = new Scope(kernel).fresh("n");
    List<String> lines = new ArrayList<>();
    lines.add(
        "Runs "
            + kernel.name()
            + " on "
            + n
            + " instances, each numbered b below. Any number will do, 0 too.");
    if (kernel.target() == Target.CUDA) {
      lines.add(
          "All pointers are device pointers. It queues the work on the stream without waiting,");
      lines.add("and returns the error of the launch.");
    }
    lines.add("");
    return comment(lines, kernel, signature, slot -> batch.shared().contains(slot) ? "" : n);
  }

  /**
   * Completes a comment.
   *
   * @param instances for each slot, the name of the number of instances in its array; empty for one
   */
  private static String comment(
      List<String> lines, Kernel kernel, Signature signature, IntFunction<String> instances) {
    List<String> names = new Scope(kernel).parameters();
    for (int slot = 0; slot < names.size(); slot++) {
      Parameter parameter = kernel.parameters().get(slot);
      Matrix matrix = signature.matrices().get(slot);
      String name = names.get(slot);
      String renamed = name.equals(parameter.name()) ? "" : "(" + parameter.name() + ") ";
      String direction = parameter.role() == Role.OUTPUT ? "out" : "in";
      String n = instances.apply(slot);
      String index = index(matrix, signature.layout());
      String cell =
          n.isEmpty() ? index : matrix.size() == 1 ? "b" : factor(index) + " * " + n + " + b";
      String place =
          parameter.role() == Role.VALUE && n.isEmpty()
              ? ""
              : entry(matrix) + " at " + name + "[" + cell + "]";
      lines.add("@param[" + direction + "] " + name + " " + renamed + shape(matrix) + place);
    }
    lines.add("");
    lines.add(
        "Indices count from 0. Every output entry is written. An output may be the very same");
    lines.add("array as an input of its size; no other overlap is allowed.");
    return escaped(lines);
  }

  /** A documentation comment in which any text stays text. */
  private static String escaped(List<String> lines) {
    StringBuilder text = new StringBuilder("/**\n");
    for (String line : lines) {
      String visible = INVISIBLE.matcher(line).replaceAll(" ");
      text.append((" * " + INSIDE_TOKEN.matcher(visible).replaceAll(" ")).stripTrailing())
          .append('\n');
    }
    return text.append(" */\n").toString();
  }

  private static String factor(String index) {
    return index.contains("+") ? "(" + index + ")" : index;
  }

  private static String shape(Matrix matrix) {
    String structure = matrix.structure().isEmpty() ? "" : " " + matrix.structure();
    if (matrix.cols() == 1) {
      return matrix.rows() == 1 ? "scalar" : matrix.rows() + "-element" + structure + " vector";
    }
    String packed =
        matrix.storage() == Storage.FULL ? "" : ", packed in " + matrix.size() + " numbers";
    return matrix.rows() + "x" + matrix.cols() + structure + " matrix" + packed;
  }

  private static String entry(Matrix matrix) {
    if (matrix.cols() == 1) {
      return matrix.rows() == 1 ? "" : ": entry i";
    }
    return switch (matrix.storage()) {
      case FULL -> ": entry (i, j)";
      case DIAGONAL -> ": entry (i, i)";
      case UPPER -> ": entry (i, j), i <= j,";
      case LOWER -> ": entry (i, j), i >= j,";
    };
  }

  private static String index(Matrix matrix, Layout layout) {
    if (matrix.cols() == 1) {
      return matrix.rows() == 1 ? "0" : "i";
    }
    return switch (matrix.storage()) {
      case FULL ->
          layout == Layout.COL ? "i + " + matrix.rows() + " * j" : matrix.cols() + " * i + j";
      case DIAGONAL -> "i";
      case UPPER -> "i + j * (j + 1) / 2";
      case LOWER -> "i + j * (" + (2 * matrix.rows() - 1) + " - j) / 2";
    };
  }
}
