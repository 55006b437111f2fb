package dev.loopless.c;

import dev.loopless.c.name.Scope;
import dev.loopless.c.print.ScalarSyntax;
import dev.loopless.uir.Kernel;
import dev.loopless.uir.Kernel.Parameter;
import java.util.ArrayList;
import java.util.List;

/** The head of a kernel's C function. */
public final class Prototype {
  private Prototype() {}

  /** The declaration without its semicolon. */
  public static String of(Kernel kernel) {
    List<String> names = new Scope(kernel).parameters();
    List<String> parameters = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      parameters.add(declare(kernel.parameters().get(i), names.get(i)));
    }
    return "void "
        + kernel.name()
        + "("
        + (names.isEmpty() ? "void" : String.join(", ", parameters))
        + ")";
  }

  static String declare(Parameter parameter, String name) {
    String type = ScalarSyntax.type(parameter.buffer().dtype());
    return switch (parameter.role()) {
      case VALUE -> type + " " + name;
      case INPUT -> "const " + type + " *" + name;
      case OUTPUT, STATE -> type + " *" + name;
    };
  }
}
