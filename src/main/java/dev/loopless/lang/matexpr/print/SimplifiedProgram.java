package dev.loopless.lang.matexpr.print;

import dev.loopless.front.api.Backend;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.MatexprProgram;
import dev.loopless.lang.matexpr.elaborate.TopLevel;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.KernelRunner;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.print.MatexprPrinter;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What {@code simplify} prints: each kernel after differentiation and simplification. If the file
 * has something to run, its other statements are kept as they were written, so that it still runs.
 */
public final class SimplifiedProgram {
  private SimplifiedProgram() {}

  public static String of(MatexprProgram program, Backend backend) {
    TopLevel pass = program.elaborate(backend.floatType(), backend);
    List<Kernel> kernels = pass.kernels();
    boolean runs =
        kernels.stream().anyMatch(Kernel::hasStructs)
            || program.statements().stream().anyMatch(statement -> !isDefinition(statement));
    Map<Span, String> printed = new HashMap<>();
    Map<String, Set<List<Shape>>> calls = runs ? calls(program, backend) : Map.of();
    for (Kernel kernel : kernels) {
      // Simplified for scalars, a kernel would be wrong for a call that passes it matrices.
      // Nor can a struct be put together again, since its constructors may change its fields.
      if (kernel.hasStructs()
          || !Set.of(shapes(kernel)).containsAll(calls.getOrDefault(kernel.name(), Set.of()))) {
        continue;
      }
      pass.log()
          .attempt(() -> print(kernel, pass.returned(kernel), backend))
          .ifPresent(text -> printed.put(kernel.span(), text));
    }
    pass.log().requireNoErrors();
    List<String> parts = new ArrayList<>();
    if (runs) {
      program.usings().forEach(using -> parts.add(using.span().text() + "\n"));
    }
    for (Tree statement : program.statements()) {
      String kernel =
          statement instanceof Tree.Function function ? printed.get(function.head()) : null;
      if (kernel != null) {
        parts.add(kernel);
      } else if (runs && !(statement instanceof Tree.Include)) {
        parts.add(statement.span().text() + "\n");
      }
    }
    return String.join("\n", parts);
  }

  /** The shapes of the arguments with which the file calls each kernel. */
  private static Map<String, Set<List<Shape>>> calls(MatexprProgram program, Backend backend) {
    Map<String, Set<List<Shape>>> calls = new HashMap<>();
    KernelRunner recording =
        (kernel, arguments) -> {
          calls.computeIfAbsent(kernel.name(), name -> new HashSet<>()).add(shapes(kernel));
          return backend.evaluate(kernel, arguments);
        };
    // After a false assertion the printed program stops at the same place.
    program.elaborate(backend.floatType(), recording).run(result -> {});
    return calls;
  }

  private static List<Shape> shapes(Kernel kernel) {
    return kernel.inputs().stream().map(input -> input.value().shape()).toList();
  }

  private static String print(Kernel elaborated, Value returned, Backend backend) {
    Kernel kernel = backend.simplified(elaborated);
    backend.requireSlopes(kernel);
    return MatexprPrinter.print(kernel, results -> grouped(returned, results.iterator(), true));
  }

  /** The results, in the tuples in which they were returned. */
  private static String grouped(Value returned, Iterator<String> results, boolean outermost) {
    if (!(returned instanceof Items items)) {
      return results.next();
    }
    List<String> parts = new ArrayList<>();
    for (Value item : items.values()) {
      String field = items.names().isEmpty() ? "" : items.names().get(parts.size()) + " = ";
      parts.add(field + grouped(item, results, false));
    }
    String list = String.join(", ", parts);
    if (!items.isTuple()) {
      return "[" + list + "]";
    }
    boolean bare = outermost && parts.size() > 1 && items.names().isEmpty();
    return bare ? list : "(" + list + (parts.size() == 1 ? ",)" : ")");
  }

  private static boolean isDefinition(Tree statement) {
    return statement instanceof Tree.Function
        || statement instanceof Tree.Method
        || statement instanceof Tree.TypeDefinition
        || statement instanceof Tree.Assign
        || statement instanceof Tree.Modified
        || statement instanceof Tree.Using
        || statement instanceof Tree.Include;
  }
}
