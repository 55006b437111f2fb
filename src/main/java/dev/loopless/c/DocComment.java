package dev.loopless.c;

import dev.loopless.abi.Member;
import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.abi.Storage;
import dev.loopless.c.name.CScope;
import dev.loopless.c.print.CommentText;
import dev.loopless.matrix.Structure;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;

/** The comment above a kernel's declaration: its docstring, then where each entry is stored. */
public final class DocComment {
  private DocComment() {}

  /** Any text as a documentation comment; nothing for a blank one. */
  public static String of(String text) {
    return text.isBlank() ? "" : escaped(text.strip().lines().toList());
  }

  static String of(Export export) {
    List<String> lines =
        new ArrayList<>(export.signature().documentation().strip().lines().toList());
    if (!lines.isEmpty()) {
      lines.add("");
    }
    CScope scope = new CScope(export.kernel(), export.signature());
    return comment(lines, export.kernel(), export.signature(), scope, slot -> "");
  }

  static String of(Batch batch, Signature signature) {
    UirFunction kernel = batch.instance();
    CScope scope = new CScope(kernel, signature.batchMembers(batch.shared()));
    String n = scope.fresh("n");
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
    return comment(lines, kernel, signature, scope, slot -> batch.shared().contains(slot) ? "" : n);
  }

  /**
   * Completes a comment.
   *
   * @param instances for each slot, the name of the number of instances in its array; empty for one
   */
  private static String comment(
      List<String> lines,
      UirFunction kernel,
      Signature signature,
      CScope scope,
      IntFunction<String> instances) {
    if (kernel.hasLoops()) {
      lines.add(
          "Its run time depends on the data: it has a loop whose end is decided at run time.");
      lines.add("");
    }
    Iterator<String> names = scope.members().iterator();
    for (Member member : scope.declared()) {
      int slot = member.slots().get(0);

      Parameter parameter = signature.parameters().get(slot);
      String name = names.next();
      if (parameter.role() == Role.STATUS) {
        lines.add(statusLine(kernel, name, instances.apply(slot).isEmpty()));
        continue;
      }
      String renamed = name.equals(member.name()) ? "" : "(" + member.name() + ") ";
      String direction =
          parameter.role() == Role.OUTPUT ? "out" : scope.isUpdated(name) ? "in,out" : "in";
      if (member instanceof Member.Struct struct) {
        lines.add("@param[" + direction + "] " + name + " " + renamed + "one " + struct.type());
        continue;
      }
      String n = instances.apply(slot);
      String index = index(parameter);
      String cell =
          n.isEmpty() ? index : parameter.size() == 1 ? "b" : factor(index) + " * " + n + " + b";
      String place =
          parameter.role() == Role.VALUE && n.isEmpty()
              ? ""
              : entry(parameter) + " at " + name + "[" + cell + "]";
      lines.add("@param[" + direction + "] " + name + " " + renamed + shape(parameter) + place);
    }
    lines.add("");
    lines.add(
        "Indices count from 0. "
            + (signature.canFail()
                ? "Success writes every entry."
                : "Every output entry is written.")
            + " An output may be the very same");
    boolean returnsStruct =
        scope.declared().stream()
            .anyMatch(
                member -> member instanceof Member.Struct && signature.results().contains(member));
    lines.add(
        "array as an input of its size"
            + (returnsStruct ? ", or struct of its type" : "")
            + "; no other overlap is allowed.");
    return escaped(lines);
  }

  private static String statusLine(UirFunction kernel, String name, boolean isReturned) {
    String codes = "0, or a code " + StatusCodes.prefix(kernel.name()) + "*, and ";
    return isReturned
        ? "@return " + codes + "then no output is touched"
        : "@param[out] "
            + name
            + " at "
            + name
            + "[b]: "
            + codes
            + "then no output of instance b is touched";
  }

  /**
   * What a struct says of a matrix in it. Its structure is left out: that varies with the kernel.
   */
  static String ofField(Parameter matrix, String name) {
    return "%sx%s matrix%s at %s[%s]"
        .formatted(
            matrix.shape().rows(), matrix.shape().cols(), entry(matrix), name, index(matrix));
  }

  /** Any text as a documentation comment of one line. */
  static String line(String text) {
    return "/** " + CommentText.harmless(text) + " */";
  }

  /** A documentation comment in which any text stays text. */
  private static String escaped(List<String> lines) {
    StringBuilder text = new StringBuilder("/**\n");
    for (String line : lines) {
      text.append((" * " + CommentText.harmless(line)).stripTrailing()).append('\n');
    }
    return text.append(" */\n").toString();
  }

  private static String factor(String index) {
    return index.contains("+") ? "(" + index + ")" : index;
  }

  private static String shape(Parameter matrix) {
    String structure = matrix.structure() == Structure.DENSE ? "" : " " + matrix.structure();
    if (matrix.storage() == Storage.SPARSE) {
      return "%sx%s%s matrix in compressed columns, with %s present"
          .formatted(matrix.shape().rows(), matrix.shape().cols(), structure, matrix.size());
    } else if (matrix.shape().cols() == 1) {
      return matrix.shape().rows() == 1
          ? "scalar"
          : matrix.shape().rows() + "-element" + structure + " vector";
    }
    boolean whole = matrix.storage() == Storage.COLUMNS || matrix.storage() == Storage.ROWS;
    String packed = whole ? "" : ", packed in " + matrix.size() + " numbers";
    return matrix.shape().rows() + "x" + matrix.shape().cols() + structure + " matrix" + packed;
  }

  private static String entry(Parameter matrix) {
    if (matrix.shape().cols() == 1 && matrix.storage() != Storage.SPARSE) {
      return matrix.shape().rows() == 1 ? "" : ": entry i";
    }
    return switch (matrix.storage()) {
      case COLUMNS, ROWS -> ": entry (i, j)";
      case DIAGONAL -> ": entry (i, i)";
      case UPPER -> ": entry (i, j), i <= j,";
      case LOWER -> ": entry (i, j), i >= j,";
      case SPARSE -> ": entry k of those";
    };
  }

  private static String index(Parameter matrix) {
    if (matrix.shape().cols() == 1 && matrix.storage() != Storage.SPARSE) {
      return matrix.shape().rows() == 1 ? "0" : "i";
    }
    return switch (matrix.storage()) {
      case COLUMNS -> "i + " + matrix.shape().rows() + " * j";
      case ROWS -> matrix.shape().cols() + " * i + j";
      case DIAGONAL -> "i";
      case UPPER -> "i + j * (j + 1) / 2";
      case LOWER -> "i + j * (" + (2 * matrix.shape().rows() - 1) + " - j) / 2";
      case SPARSE -> "k";
    };
  }
}
