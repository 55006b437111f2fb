package dev.loopless.c.batch;

import static dev.loopless.c.print.ScalarSyntax.call;

import dev.loopless.c.batch.Arguments.Named;
import dev.loopless.c.print.ScalarSyntax;
import dev.loopless.c.print.Unit;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Kernel.Role;
import dev.loopless.uir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs fewer instances than fill a register, by way of padded copies. They go through the same code
 * as all others, and so get the same bits.
 */
final class Remainder {
  /** Spare lanes repeat the first instance, so they take no slow path that it does not. */
  private static final String PAD =
      """
      for (size_t k = 0; k < entries; k++)
        for (size_t i = 0; i < %1$s; i++) to[k * %1$s + i] = from[k * n + (i < count ? i : 0)];
      """;

  private static final String UNPAD =
      """
      for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < entries; k++) to[k * n + i] = from[k * %1$s + i];
      """;

  private Remainder() {}

  /**
   * Adds a function that takes the size of the batch, the number of instances to run, and then what
   * the function of the lanes does.
   *
   * @return its name
   */
  static String define(Batch batch, Unit unit) {
    Arguments arguments = new Arguments(batch);
    String count = arguments.scope.fresh("count");
    Map<Named, String> padded = new HashMap<>();
    StringBuilder before = new StringBuilder();
    StringBuilder after = new StringBuilder();
    for (Named array : arguments.unshared) {
      Named copy = new Named(array.parameter(), arguments.scope.fresh(array.name() + "_lanes"));
      padded.put(array, copy.name());
      before.append(copy.array());
      Type type = array.parameter().buffer().type();
      boolean written = array.parameter().role() == Role.OUTPUT;
      String helper = copier(unit, written, type, batch.width());
      String to = (written ? array : copy).name();
      String from = (written ? copy : array).name();
      String entries = Integer.toString(type.size() / batch.width());
      (written ? after : before)
          .append(call(helper, List.of(to, from, entries, arguments.n, count)))
          .append(";\n");
    }
    List<Named> arrays = new ArrayList<>(arguments.unshared);
    arrays.addAll(arguments.tables);
    List<String> parameters = arguments.declare(arrays);
    parameters.add(1, "size_t " + count);
    String name = "ll_few_" + batch.instance().name();
    String run =
        arguments.pass(batch.lanes().name(), List.of(Integer.toString(batch.width())), padded::get);
    unit.add("static void " + call(name, parameters), (before + run + "\n" + after).indent(2));
    return name;
  }

  private static String copier(Unit unit, boolean back, Type type, int width) {
    String parameters =
        "%1$s *to, const %1$s *from, size_t entries, size_t n, size_t count"
            .formatted(ScalarSyntax.type(type.dtype()));
    String name = (back ? "ll_unpad_" : "ll_pad_") + type.dtype() + "x" + width;
    return unit.helpers().function("void", name, parameters, (back ? UNPAD : PAD).formatted(width));
  }
}
