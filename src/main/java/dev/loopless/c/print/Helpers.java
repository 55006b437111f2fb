package dev.loopless.c.print;

import java.util.LinkedHashMap;
import java.util.Map;

/** The types, functions and macros that one file's kernels turned out to need. */
public final class Helpers {
  private final Map<String, String> definitions = new LinkedHashMap<>();
  private final String qualifiers;

  /**
   * Starts with none.
   *
   * @param qualifiers what precedes each function, such as {@code static inline}
   */
  Helpers(String qualifiers) {
    this.qualifiers = qualifiers;
  }

  /** Every definition, each after those that it uses. */
  String text() {
    return String.join("", definitions.values());
  }

  public void include(String header) {
    definitions.putIfAbsent(header, "#include <" + header + ">\n\n");
  }

  /** Defines a type by a declaration, which C11 allows to be repeated, and returns its name. */
  String type(String name, String declaration) {
    definitions.putIfAbsent(name, declaration + "\n\n");
    return name;
  }

  /** Defines a function and returns its name. */
  public String function(String result, String name, String parameters, String body) {
    return has(name)
        ? name
        : guarded(
            name,
            qualifiers + result + " " + name + "(" + parameters + ") {\n" + body.indent(2) + "}");
  }

  boolean has(String name) {
    return definitions.containsKey(name);
  }

  /** Defines a name once, however many generated files end up in one translation unit. */
  String guarded(String name, String definition) {
    String guard = "LOOPLESS_" + name;
    definitions.putIfAbsent(
        name, "#ifndef " + guard + "\n#define " + guard + "\n" + definition + "\n#endif\n\n");
    return name;
  }
}
