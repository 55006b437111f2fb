package dev.loopless.c.batch;

import static dev.loopless.c.print.ScalarSyntax.call;

import dev.loopless.abi.Signature;
import dev.loopless.c.batch.BatchArguments.Named;
import dev.loopless.c.print.ScalarSyntax;
import dev.loopless.c.print.TranslationUnit;
import dev.loopless.uir.Batch;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A function that runs some instances on copies of their rows, on the stack. They go through the
 * same code as all others, and so get the same bits.
 */
final class Staging {
  /** Unused lanes get a copy of the first instance: garbage there could trigger a slow path. */
  private static final String COPY =
      """
      for (size_t k = 0; k < rows; k++) {
        memcpy(to + k * to_stride, from + k * from_stride, count * sizeof *to);
        for (size_t i = count; i < lanes; i++) to[k * to_stride + i] = from[k * from_stride];
      }
      """;

  private final Batch batch;
  private final Rows rows;
  private final TranslationUnit unit;
  private final BatchArguments arguments;
  private final String count;
  private final String stride;

  Staging(Batch batch, Signature signature, Rows rows, TranslationUnit unit) {
    this.batch = batch;
    this.rows = rows;
    this.unit = unit;
    this.arguments = new BatchArguments(batch, signature);
    this.count = arguments.scope.fresh("count");
    this.stride = arguments.scope.fresh("stride");
  }

  /**
   * Adds the function. It takes the size of the batch, the number of instances to run, and then the
   * arrays that the function of the lanes does.
   *
   * @param pitch the distance between the rows of a copy, and so the most instances that it can run
   */
  void define(String name, int pitch) {
    Map<Named, String> copies = new HashMap<>();
    // Were the stride a constant, a compiler might make a second copy of the lanes' code for it.
    String opaque = arguments.scope.fresh("opaque");
    StringBuilder before =
        new StringBuilder(
            "volatile size_t %s = %s;\nconst size_t %s = %1$s;\n".formatted(opaque, pitch, stride));
    StringBuilder after = new StringBuilder();
    for (Named array : arguments.unshared) {
      if (!rows.touched(array.parameter()).isEmpty()) {
        String copy = arguments.scope.fresh(array.name() + "_copy");
        copies.put(array, copy);
        before.append(
            "%s %s %s[%s * %s];\n"
                .formatted(aligned(), type(array), copy, rows.count(array.parameter()), pitch));
        Role role = array.parameter().role();
        // An instance that fails leaves its part of an output's copy as it was.
        if (!role.isOnlyWritten()
            || (role == Role.OUTPUT && batch.instance().statusSlot().isPresent())) {
          before.append(transfer(array, copy, /* out= */ false));
        }
        if (role.isOnlyWritten()) {
          after.append(transfer(array, copy, /* out= */ true));
        }
      }
    }
    String i = arguments.scope.fresh("i");
    String run =
        "for (size_t %1$s = 0; %1$s < %2$s; %1$s += %3$s) %4$s\n"
            .formatted(
                i,
                count,
                batch.width(),
                arguments.pass(
                    batch.lanes().name(),
                    List.of(stride),
                    array -> copies.getOrDefault(array, array.name()) + " + " + i));
    List<Named> arrays = new ArrayList<>(arguments.unshared);
    arrays.addAll(arguments.tables);
    List<String> parameters = arguments.declare(arrays);
    parameters.add(1, "size_t " + count);
    unit.addInternal("void " + call(name, parameters), (before + run + after).indent(2));
  }

  /** Only speed depends on it, so a compiler without the attribute does without. */
  private String aligned() {
    String attribute = "__attribute__((aligned(" + Rows.LINE_BYTES + ")))";
    return unit.helpers().macro("ll_aligned", "", "defined(__GNUC__)", attribute, "");
  }

  /** Copies each run of rows that the kernel touches, into the copy or out of it. */
  private String transfer(Named array, String copy, boolean out) {
    String parameters =
        "%1$s *to, size_t to_stride, const %1$s *from, size_t from_stride, size_t rows, size_t count, size_t lanes"
            .formatted(type(array));
    String helper =
        unit.helpers()
            .function("void", "ll_rows_" + array.parameter().buffer().dtype(), parameters, COPY);
    BitSet touched = rows.touched(array.parameter());
    StringBuilder text = new StringBuilder();
    for (int row = touched.nextSetBit(0);
        row >= 0;
        row = touched.nextSetBit(touched.nextClearBit(row))) {
      String real = from(array.name(), row, arguments.n);
      String staged = from(copy, row, stride);
      String run = Integer.toString(touched.nextClearBit(row) - row);
      List<String> values =
          out
              ? List.of(real, staged, run, count, "0")
              : List.of(
                  staged,
                  real,
                  run,
                  count,
                  array.parameter().role().isOnlyWritten() ? "0" : Integer.toString(batch.width()));
      text.append(call(helper, values)).append(";\n");
    }
    return text.toString();
  }

  private static String from(String array, int row, String stride) {
    return array + (row == 0 ? "" : " + " + row + " * " + stride) + ", " + stride;
  }

  private static String type(Named array) {
    return ScalarSyntax.type(array.parameter().buffer().dtype());
  }
}
