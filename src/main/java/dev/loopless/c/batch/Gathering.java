package dev.loopless.c.batch;

import static dev.loopless.c.print.ScalarSyntax.call;

import dev.loopless.abi.Signature;
import dev.loopless.c.name.CScope;
import dev.loopless.c.print.Prototype;
import dev.loopless.c.print.ScalarSyntax;
import dev.loopless.c.print.TranslationUnit;
import dev.loopless.uir.Batch;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.List;

/** Runs one instance of a batch by calling the kernel itself on copies of its numbers. */
final class Gathering {
  private Gathering() {}

  /** Adds a function that takes the distance between entries, then the kernel's parameters. */
  static void define(String name, Batch batch, Signature signature, TranslationUnit unit) {
    UirFunction kernel = batch.instance();
    String callee = signature.hasStructs() ? "ll_flat_" + kernel.name() : kernel.name();
    if (signature.hasStructs()) {
      unit.addWithoutStructs(callee, kernel);
    }
    CScope scope = new CScope(kernel);
    String n = scope.fresh("n");
    String k = scope.fresh("k");
    List<String> declarations = new ArrayList<>(List.of("size_t " + n));
    List<String> values = new ArrayList<>();
    StringBuilder before = new StringBuilder();
    StringBuilder after = new StringBuilder();
    String status = null;
    for (int slot = 0; slot < kernel.parameters().size(); slot++) {
      BufferParameter parameter = kernel.parameters().get(slot);
      String array = scope.parameters().get(slot);
      declarations.add(Prototype.declare(parameter, array));
      if (parameter.role() == Role.STATUS) {
        status = "*" + array;
      } else if (parameter.role() == Role.VALUE || batch.shared().contains(slot)) {
        values.add(array);
      } else {
        String copy = scope.fresh(array + "_copy");
        int size = parameter.buffer().type().size();
        before.append(
            ScalarSyntax.type(parameter.buffer().dtype()) + " " + copy + "[" + size + "];\n");
        String near = copy + "[" + k + "]";
        String far = array + "[" + k + " * " + n + "]";
        boolean output = parameter.role() == Role.OUTPUT;
        String loop = "for (size_t %1$s = 0; %1$s < %2$s; %1$s++) ".formatted(k, size);
        (output ? after : before)
            .append(loop + (output ? far + " = " + near : near + " = " + far) + ";\n");
        values.add(copy);
      }
    }
    String run = call(callee, values) + ";\n";
    String checked =
        status == null ? run : status + " = " + run + "if (" + status + " != 0) return;\n";
    unit.addInternal("void " + call(name, declarations), (before + checked + after).indent(2));
  }
}
