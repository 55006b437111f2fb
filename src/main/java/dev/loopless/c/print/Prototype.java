package dev.loopless.c.print;

import dev.loopless.c.name.CScope;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import java.util.ArrayList;
import java.util.List;

/** The head of a kernel's C function. */
public final class Prototype {
  private Prototype() {}

  /** The declaration without its semicolon. */
  public static String of(UirFunction kernel) {
    List<String> parameters = declarations(kernel);
    kernel.statusSlot().ifPresent(parameters::remove);
    return (kernel.statusSlot().isPresent() ? "int " : "void ")
        + ScalarSyntax.call(kernel.name(), parameters.isEmpty() ? List.of("void") : parameters);
  }

  /**
   * That of a part of a batch: it takes a stride first, and a status is an array like any other.
   */
  static String strided(UirFunction kernel, String stride) {
    List<String> parameters = declarations(kernel);
    parameters.add(0, "size_t " + stride);
    return "void " + ScalarSyntax.call(kernel.name(), parameters);
  }

  private static List<String> declarations(UirFunction kernel) {
    List<String> parameters = new ArrayList<>();
    for (String name : new CScope(kernel).parameters()) {
      parameters.add(declare(kernel.parameters().get(parameters.size()), name));
    }
    return parameters;
  }

  /** A parameter's type and name. */
  public static String declare(BufferParameter parameter, String name) {
    String type = ScalarSyntax.type(parameter.buffer().dtype());
    return switch (parameter.role()) {
      case VALUE -> type + " " + name;
      case INPUT -> "const " + type + " *" + name;
      case OUTPUT, STATE, STATUS -> type + " *" + name;
    };
  }
}
