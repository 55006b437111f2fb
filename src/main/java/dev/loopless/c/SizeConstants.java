package dev.loopless.c;

import dev.loopless.abi.Member;
import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.abi.Storage;
import dev.loopless.c.name.CNames;
import dev.loopless.c.name.CScope;
import dev.loopless.c.print.Helpers;
import dev.loopless.uir.Batch;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * The sizes of the arrays in one header, and the index arrays of its sparse results.
 *
 * <p>A word in capitals stands between the two names that the user chose, so that the argument
 * {@code b_c} of {@code a} and the argument {@code c} of {@code a_b} differ in different headers
 * too. Sizes are macros, which two headers may repeat.
 */
final class SizeConstants {
  private static final int INDICES_PER_LINE = 20;

  /** Every name in the header, since a macro would replace a parameter or a field too. */
  private final Set<String> taken = new HashSet<>();

  SizeConstants(List<Export> exports) {
    for (Export export : exports) {
      String kernel = export.kernel().name();
      Signature signature = export.signature();
      taken.addAll(List.of(kernel, Batch.nameFor(kernel), StatusCodes.messageFunction(kernel)));
      taken.addAll(new CScope(export.kernel(), signature).members());
      taken.addAll(new CScope(export.kernel()).members());
      for (Member.Struct struct : StructTypes.in(signature)) {
        taken.add(struct.type());
        taken.addAll(CNames.fields(struct));
      }
    }
  }

  /** Empty if the kernel has only scalars and structs. */
  String of(Export export) {
    StringBuilder text = new StringBuilder();
    CScope scope = new CScope(export.kernel(), export.signature());
    for (int slot = 0; slot < export.signature().parameters().size(); slot++) {
      Parameter matrix = export.signature().parameters().get(slot);
      if (matrix.owner() == null) {
        text.append(of(export.kernel().name(), scope.place(slot).variable(), matrix));
      }
    }
    return text.isEmpty() ? "" : text + "\n";
  }

  private String of(String kernel, String parameter, Parameter matrix) {
    UnaryOperator<String> name =
        word -> CNames.fresh(kernel + "_" + word + "_" + parameter, taken::add);
    boolean isSparse = matrix.storage() == Storage.SPARSE;
    StringBuilder text = new StringBuilder();
    if (isSparse || matrix.shape().cols() > 1) {
      text.append(macro(name.apply("ROWS"), matrix.shape().rows()));
      text.append(macro(name.apply("COLS"), matrix.shape().cols()));
    }
    if (isSparse || !matrix.shape().isScalar()) {
      text.append(macro(name.apply("SIZE"), matrix.size()));
    }
    if (isSparse) {
      String starts = name.apply("COLPTR");
      String rows = name.apply("ROWIND");
      String arrays =
          DocComment.line(
                  "For %1$s[j] <= k < %1$s[j + 1], %3$s[k] is entry (%2$s[k], j)."
                      .formatted(starts, rows, parameter))
              + "\n"
              + array(starts, matrix.columnStarts())
              + array(rows, matrix.rowIndices());
      text.append(Helpers.once(starts + "_" + Helpers.checksum(arrays), arrays));
    }
    return text.toString();
  }

  private static String macro(String name, int value) {
    return "#define " + name + " " + value + "\n";
  }

  private static String array(String name, int[] indices) {
    StringBuilder text =
        new StringBuilder("static const int " + name + "[" + indices.length + "] = {");
    for (int i = 0; i < indices.length; i++) {
      text.append(i % INDICES_PER_LINE == 0 ? "\n  " : " ").append(indices[i]).append(',');
    }
    return text + "\n};\n";
  }
}
