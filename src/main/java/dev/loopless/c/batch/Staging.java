package dev.loopless.c.batch;

import static dev.loopless.c.print.ScalarSyntax.call;

import dev.loopless.abi.Signature;
import dev.loopless.c.batch.BatchArguments.Named;
import dev.loopless.c.batch.Rows.Run;
import dev.loopless.c.print.TranslationUnit;
import dev.loopless.uir.Batch;
import java.util.ArrayList;
import java.util.LinkedHashMap;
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

  final BatchArguments arguments;
  final String count;
  final String stride;

  /** The name of the copy of each array that the kernel touches. */
  final Map<Named, String> copies = new LinkedHashMap<>();

  private final Batch batch;
  private final Rows rows;
  private final TranslationUnit unit;

  Staging(Batch batch, Signature signature, Rows rows, TranslationUnit unit) {
    this.batch = batch;
    this.rows = rows;
    this.unit = unit;
    this.arguments = new BatchArguments(batch, signature);
    this.count = arguments.scope.fresh("count");
    this.stride = arguments.scope.fresh("stride");
    for (Named array : arguments.unshared) {
      if (!rows.touched(array.parameter()).isEmpty()) {
        copies.put(array, arguments.scope.fresh(array.name() + "_copy"));
      }
    }
  }

  /**
   * Adds the function.
   *
   * @param pitch the distance between the rows of a copy, and so the most instances that it can run
   */
  void define(String name, int pitch) {
    StringBuilder before = new StringBuilder(declareStride(pitch));
    StringBuilder after = new StringBuilder();
    for (Named array : copies.keySet()) {
      before.append(
          "%s %s %s[%s * %s];\n"
              .formatted(
                  aligned(), array.type(), copyOf(array), rows.count(array.parameter()), pitch));
      for (Run run : rows.runs(array.parameter())) {
        if (rows.isRead(array.parameter())) {
          before.append(copyIn(array, array.name(), run, count));
        }
        if (array.parameter().role().isOnlyWritten()) {
          after.append(copyOut(array, array.name(), run, count));
        }
      }
    }
    String i = arguments.scope.fresh("i");
    String run =
        "for (size_t %1$s = 0; %1$s < %2$s; %1$s += %3$s) %4$s\n"
            .formatted(i, count, batch.width(), lanesAt(i));
    add(name, before + run + after);
  }

  /**
   * Adds a function that takes the size of the batch, the number of instances to run, and then the
   * arrays that the function of the lanes does.
   */
  void add(String name, String body) {
    List<Named> arrays = new ArrayList<>(arguments.unshared);
    arrays.addAll(arguments.tables);
    List<String> parameters = arguments.declare(arrays);
    parameters.add(1, "size_t " + count);
    unit.addInternal("void " + call(name, parameters), body.indent(2));
  }

  /** Were the stride a constant, a compiler might make a second copy of the lanes' code for it. */
  String declareStride(int pitch) {
    return "volatile size_t %s = %s;\nconst size_t %s = %1$s;\n"
        .formatted(arguments.scope.fresh("opaque"), pitch, stride);
  }

  /** An array that the kernel does not touch stands for its own copy. */
  String copyOf(Named array) {
    return copies.getOrDefault(array, array.name());
  }

  /** The call that runs one register of the copies' instances. */
  String lanesAt(String index) {
    return arguments.pass(
        batch.lanes().name(), List.of(stride), array -> copyOf(array) + " + " + index);
  }

  /** Only speed depends on it, so a compiler without the attribute does without. */
  String aligned() {
    String attribute = "__attribute__((aligned(" + Rows.LINE_BYTES + ")))";
    return unit.helpers().macro("ll_aligned", "", "defined(__GNUC__)", attribute, "");
  }

  /** Copies some instances of a run of rows. {@code real} points at the first in the array. */
  String copyIn(Named array, String real, Run run, String instances) {
    int lanes = array.parameter().role().isOnlyWritten() ? 0 : batch.width();
    return copy(array, staged(array, run), inArray(real, run), run, instances, lanes);
  }

  String copyOut(Named array, String real, Run run, String instances) {
    return copy(array, inArray(real, run), staged(array, run), run, instances, 0);
  }

  private String staged(Named array, Run run) {
    return run.in(copyOf(array), stride) + ", " + stride;
  }

  private String inArray(String real, Run run) {
    return run.in(real, arguments.n) + ", " + arguments.n;
  }

  private String copy(Named array, String to, String from, Run run, String instances, int lanes) {
    String parameters =
        "%1$s *to, size_t to_stride, const %1$s *from, size_t from_stride, size_t rows, size_t count, size_t lanes"
            .formatted(array.type());
    String helper =
        unit.helpers()
            .function("void", "ll_rows_" + array.parameter().buffer().dtype(), parameters, COPY);
    return "%s(%s, %s, %s, %s, %s);\n".formatted(helper, to, from, run.length(), instances, lanes);
  }
}
