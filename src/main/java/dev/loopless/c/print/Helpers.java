package dev.loopless.c.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loopless.scalar.LookupTable;
import dev.loopless.uir.Op;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.zip.CRC32;

/** The types, functions and macros that one file's kernels turned out to need. */
public final class Helpers {
  private static final int CELLS_PER_LINE = 4;

  /** The C name of each invoked function that has been defined. */
  final Map<Op.Invoke, String> callees = new HashMap<>();

  private final Map<String, String> definitions = new LinkedHashMap<>();
  private final Map<LookupTable, String> tables = new HashMap<>();
  private final CDialect dialect;

  Helpers(CDialect dialect) {
    this.dialect = dialect;
  }

  /** Every definition, each after those that it uses. */
  String text() {
    return String.join("", definitions.values());
  }

  public void include(String header) {
    definitions.putIfAbsent(header, "#include <" + header + ">\n\n");
  }

  /** Defines a function and returns its name. */
  public String function(String result, String name, String parameters, String body) {
    return has(name)
        ? name
        : guarded(
            name,
            dialect.helper
                + result
                + " "
                + name
                + "("
                + parameters
                + ") {\n"
                + body.indent(2)
                + "}");
  }

  /** Defines a constant array and returns its name, which equal arrays of other files share. */
  String table(LookupTable table) {
    return tables.computeIfAbsent(table, this::define);
  }

  private String define(LookupTable table) {
    StringBuilder cells = new StringBuilder();
    for (int at = 0; at < table.size(); at++) {
      cells
          .append(at % CELLS_PER_LINE == 0 ? "\n  " : " ")
          .append(ScalarSyntax.literal(table.dtype(), table.at(at)))
          .append(',');
    }
    String type = ScalarSyntax.type(table.dtype());
    String digest =
        Long.toHexString(
            UUID.nameUUIDFromBytes((type + cells).getBytes(UTF_8)).getLeastSignificantBits());
    String name = "ll_table_" + digest;
    String place = dialect == CDialect.CUDA ? "static __device__ const " : "static const ";
    return guarded(name, place + type + " " + name + "[" + table.size() + "] = {" + cells + "\n};");
  }

  boolean has(String name) {
    return definitions.containsKey(name);
  }

  /** Defines a name once, however many generated files end up in one translation unit. */
  String guarded(String name, String definition) {
    definitions.computeIfAbsent(name, unused -> once(name, definition + "\n") + "\n");
    return name;
  }

  /** Defines a macro that has one meaning under a condition and another elsewhere. */
  public String macro(String name, String parameters, String condition, String then, String other) {
    String define = "#define " + name + parameters;
    return has(name)
        ? name
        : guarded(
            name,
            String.join(
                "\n",
                "#if " + condition,
                define + " " + then,
                "#else",
                (define + " " + other).strip(),
                "#endif"));
  }

  public static String once(String name, String lines) {
    return "#ifndef LOOPLESS_" + name + "\n#define LOOPLESS_" + name + "\n" + lines + "#endif\n";
  }

  /** Hexadecimal digits that tell one text from another in the name of a guard. */
  public static String checksum(String text) {
    CRC32 sum = new CRC32();
    sum.update(text.getBytes(UTF_8));
    return Long.toHexString(sum.getValue());
  }
}
