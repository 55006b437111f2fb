package dev.loopless.c.wrap;

import static dev.loopless.c.print.CStrings.literal;
import static java.util.stream.Collectors.joining;

import dev.loopless.abi.Member;
import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.c.print.ScalarSyntax;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.DType;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** One kernel as Python sees it: its loop in C, its tables for the module, and its type stub. */
final class PythonFunction {
  /**
   * A kernel stores a large result in no regular order, so the processor cannot guess what to fetch
   * next. Where the results outgrow the cache, the loop asks for those of the next instance.
   */
  static final String PREFETCH =
      """

      #include <stddef.h>

      /* As a function, gcc would find that it has no effect and drop it. */
      #ifdef __GNUC__
      #define LOOPLESS_prefetch(next, bytes, instances) \\
        for (int k = 0; instances > (4 << 20) / bytes && k < bytes; k += 64) __builtin_prefetch(next + k, 1)
      #else
      #define LOOPLESS_prefetch(next, bytes, instances)
      #endif
      """;

  private static final int LARGE_RESULT_BYTES = 384;

  private record Named(String name, Member member) {}

  private final String name;
  private final String cName;
  private final Signature signature;
  private final List<Named> arguments;
  private final List<Named> results;

  /** Of a C function that takes each matrix by itself, whole and row after row. */
  PythonFunction(String name, String cName, Signature signature) {
    this.name = name;
    this.cName = cName;
    this.signature = signature;
    arguments = named(signature.arguments(), new PythonNames("out"));
    results = named(signature.results(), new PythonNames());
  }

  private static List<Named> named(List<Member> members, PythonNames names) {
    return members.stream().map(each -> new Named(names.fresh(each.name()), each)).toList();
  }

  /** Visits a member, and then its fields depth first, each with the path that leads to it. */
  private static void walk(Named port, String path, BiConsumer<Named, String> visitor) {
    visitor.accept(port, path);
    if (port.member instanceof Member.Struct struct) {
      for (Member field : struct.fields()) {
        walk(new Named(field.name(), field), path + "." + field.name(), visitor);
      }
    }
  }

  private Parameter matrix(Member.Array array) {
    return signature.parameters().get(array.slot());
  }

  /** The function that runs the instances. Its own copies of the arrays can stay in registers. */
  String loop() {
    StringBuilder locals = new StringBuilder();
    StringBuilder prefetches = new StringBuilder();
    List<String> passed = new ArrayList<>();
    for (Parameter each :
        Stream.concat(signature.inputs().stream(), signature.outputs().stream()).toList()) {
      int at = passed.size();
      locals.append(
          "  char *const p%1$s = data[%1$s];\n  const ptrdiff_t s%1$s = step[%1$s];\n"
              .formatted(at));
      int bytes = each.size() * each.dtype().bytes();
      if (each.role() == Role.OUTPUT && bytes >= LARGE_RESULT_BYTES) {
        prefetches.append(
            "LOOPLESS_prefetch(p%1$s + (b + 1) * s%1$s, %2$s, n);\n".formatted(at, bytes));
      }
      passed.add(
          "%s(%s *)(p%3$s + b * s%3$s)"
              .formatted(
                  each.role() == Role.VALUE ? "*" : "", ScalarSyntax.type(each.dtype()), at));
    }
    String call = cName + "(" + String.join(", ", passed) + ");\n";
    String body =
        signature.canFail()
            ? "const int status = " + call + "if (status) {\n  *count = b;\n  return status;\n}\n"
            : call;
    return """

        int LOOPLESS_loop_%s(char *const *data, const ptrdiff_t *step, ptrdiff_t *count) {
        %s  for (ptrdiff_t b = 0, n = *count; b < n; b++) {
        %s  }
          return 0;
        }
        """
        .formatted(cName, locals, (prefetches + body).indent(4));
  }

  /** What its row in the table of kernels refers to. */
  String tables() {
    StringBuilder ports = new StringBuilder();
    Stream.concat(arguments.stream(), results.stream())
        .forEach(each -> walk(each, each.name, (port, path) -> ports.append(row(port, path))));
    String failures =
        signature.failures().stream().map(each -> literal(each.text()) + ", ").collect(joining());
    return """
        Loop LOOPLESS_loop_%1$s;
        static Port ports_%1$s[] = {
        %2$s  {0}};
        static const char *const failures_%1$s[] = {%3$sNULL};

        """
        .formatted(cName, ports, failures);
  }

  String kernelRow() {
    return "  {%s, %s, %s, ports_%4$s, LOOPLESS_loop_%4$s, failures_%4$s},\n"
        .formatted(literal(name), arguments.size(), results.size(), cName);
  }

  String methodRow(int index) {
    String head = name + "(" + arguments.stream().map(each -> each.name + ", ").collect(joining());
    // After "--", inspect.signature parses the first line, which it can only do in ASCII.
    String marker = head.matches("\\p{ASCII}*") ? "--\n" : "";
    String text = head + "*, out=None)\n" + marker + "\n" + documentation();
    return "  {%s, (PyCFunction)(void (*)(void))call_%s, METH_FASTCALL | METH_KEYWORDS,\n   %s},\n"
        .formatted(literal(name), index, literal(text));
  }

  String stub() {
    String parameters =
        arguments.stream()
            .map(
                each ->
                    each.name
                        + (each.member instanceof Member.Array
                            ? ": _npt.ArrayLike, "
                            : ": _t.Any, "))
            .collect(joining());
    List<String> types = results.stream().map(this::resultType).toList();
    String returned =
        types.size() == 1 ? types.get(0) : "_b.tuple[" + String.join(", ", types) + "]";
    String text = documentation().replace("\\", "\\\\").replace("\"", "\\\"");
    return "\ndef %s(%s*, out: _t.Any = None) -> %s:\n    \"\"\"%s\"\"\"\n"
        .formatted(name, parameters, returned, text.indent(4).strip().replaceAll("(?m) +$", ""));
  }

  /** A number is a NumPy scalar for one instance and an array for many. */
  private String resultType(Named result) {
    if (!(result.member instanceof Member.Array array)) {
      return "Fields";
    }
    String dtype = numpyType(matrix(array).dtype());
    return matrix(array).shape().isScalar()
        ? "_t.Any"
        : "_npt.NDArray[_np." + (dtype.equals("bool") ? "bool_" : dtype) + "]";
  }

  /** In the style of NumPy's own docstrings. */
  private String documentation() {
    String own = signature.documentation().strip().replaceAll("[\\p{Cntrl}&&[^\\n\\t]]", " ");
    return (own.isEmpty() ? "" : own + "\n\n")
        + section("Parameters", arguments)
        + section("Returns", results)
        + (signature.canFail() ? "Raises\n------\nKernelError\n\n" : "")
        + "Leading axes (...) number the instances, and broadcast.\n"
        + "`out` holds arrays to write the results into.";
  }

  private String section(String title, List<Named> ports) {
    StringBuilder text = new StringBuilder(title + "\n" + "-".repeat(title.length()) + "\n");
    for (Named each : ports) {
      walk(each, each.name, (port, path) -> text.append(path + " : " + described(port) + "\n"));
    }
    return ports.isEmpty() ? "" : text + "\n";
  }

  private String described(Named port) {
    if (!(port.member instanceof Member.Array array)) {
      return "struct";
    }
    Parameter matrix = matrix(array);
    return "%s, shape (...%s)%s"
        .formatted(
            numpyType(matrix.dtype()),
            axes(matrix.shape()).stream().map(axis -> ", " + axis).collect(joining()),
            matrix.structure() == Structure.DENSE ? "" : ", " + matrix.structure());
  }

  private String row(Named port, String path) {
    String start = "  {.name = " + literal(port.name) + ", .path = " + literal(path);
    if (port.member instanceof Member.Struct struct) {
      return start + ", .fields = " + struct.fields().size() + "},\n";
    }
    Parameter matrix = matrix((Member.Array) port.member);
    List<String> axes = axes(matrix.shape()).stream().map(String::valueOf).toList();
    return "%s, .type = NPY_%s, .rank = %s%s},\n"
        .formatted(
            start,
            numpyType(matrix.dtype()).toUpperCase(Locale.ROOT),
            axes.size(),
            axes.isEmpty() ? "" : ", .shape = {" + String.join(", ", axes) + "}");
  }

  private static List<Integer> axes(Shape shape) {
    if (shape.cols() != 1) {
      return List.of(shape.rows(), shape.cols());
    }
    return shape.isScalar() ? List.of() : List.of(shape.rows());
  }

  private static String numpyType(DType dtype) {
    return dtype == DType.BOOL ? "bool" : (dtype.isFloat() ? "float" : "int") + dtype.bits();
  }
}
