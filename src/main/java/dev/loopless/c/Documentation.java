package dev.loopless.c;

import dev.loopless.c.name.Scope;
import dev.loopless.uir.Kernel.Parameter;
import dev.loopless.uir.Kernel.Role;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Signature.Matrix;
import dev.loopless.uir.Signature.Storage;
import java.util.ArrayList;
import java.util.List;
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
    List<Parameter> parameters = export.kernel().parameters();
    List<String> names = new Scope(export.kernel()).parameters();
    if (!lines.isEmpty()) {
      lines.add("");
    }
    for (int i = 0; i < parameters.size(); i++) {
      Parameter parameter = parameters.get(i);
      String name = names.get(i);
      String renamed = name.equals(parameter.name()) ? "" : "(" + parameter.name() + ") ";
      String description =
          describe(
              parameter, name, export.signature().matrices().get(i), export.signature().layout());
      String direction = parameter.role() == Role.OUTPUT ? "out" : "in";
      lines.add("@param[" + direction + "] " + name + " " + renamed + description);
    }
    lines.add("");
    lines.add(
        "Indices count from 0. Every output entry is written. An output may be the very same");
    lines.add("array as an input of its size; no other overlap is allowed.");
    return comment(lines);
  }

  /** A documentation comment in which any text stays text. */
  static String comment(List<String> lines) {
    StringBuilder text = new StringBuilder("/**\n");
    for (String line : lines) {
      String visible = INVISIBLE.matcher(line).replaceAll(" ");
      text.append((" * " + INSIDE_TOKEN.matcher(visible).replaceAll(" ")).stripTrailing())
          .append('\n');
    }
    return text.append(" */\n").toString();
  }

  private static String describe(Parameter parameter, String name, Matrix matrix, Layout layout) {
    if (matrix.rows() == 1 && matrix.cols() == 1) {
      return parameter.role() == Role.VALUE ? "scalar" : "scalar, at " + name + "[0]";
    }
    String structure = matrix.structure().isEmpty() ? "" : " " + matrix.structure();
    if (matrix.cols() == 1) {
      return matrix.rows() + "-element" + structure + " vector: entry i at " + name + "[i]";
    }
    String packed =
        matrix.storage() == Storage.FULL ? "" : ", packed in " + matrix.size() + " numbers";
    String place =
        switch (matrix.storage()) {
          case FULL ->
              layout == Layout.COL
                  ? "(i, j) at %1$s[i + %2$s * j]"
                  : "(i, j) at %1$s[%3$s * i + j]";
          case DIAGONAL -> "(i, i) at %1$s[i]";
          case UPPER -> "(i, j), i <= j, at %1$s[i + j * (j + 1) / 2]";
          case LOWER -> "(i, j), i >= j, at %1$s[i + j * (%4$s - j) / 2]";
        };
    return matrix.rows()
        + "x"
        + matrix.cols()
        + structure
        + " matrix"
        + packed
        + ": entry "
        + place.formatted(name, matrix.rows(), matrix.cols(), 2 * matrix.rows() - 1);
  }
}
