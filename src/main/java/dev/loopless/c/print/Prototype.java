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
    return of(kernel, List.of());
  }

  /** With other parameters ahead of the kernel's own. */
  static String of(UirFunction kernel, List<String> leading) {
    List<String> names = new CScope(kernel).parameters();
    List<String> parameters = new ArrayList<>(leading);
    for (int i = 0; i < names.size(); i++) {
      parameters.add(declare(kernel.parameters().get(i), names.get(i)));
    }
    return "void "
        + ScalarSyntax.call(kernel.name(), parameters.isEmpty() ? List.of("void") : parameters);
  }

  /** A parameter's type and name. */
  public static String declare(BufferParameter parameter, String name) {
    String type = ScalarSyntax.type(parameter.buffer().dtype());
    return switch (parameter.role()) {
      case VALUE -> type + " " + name;
      case INPUT -> "const " + type + " *" + name;
      case OUTPUT, STATE -> type + " *" + name;
    };
  }
}
