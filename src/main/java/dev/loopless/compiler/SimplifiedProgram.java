package dev.loopless.compiler;

import dev.loopless.front.value.Items;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.Program;
import dev.loopless.lang.matexpr.elaborate.AssertionFailure;
import dev.loopless.lang.matexpr.elaborate.Listener;
import dev.loopless.lang.matexpr.elaborate.Session;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lower.Lowering;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.KernelRunner;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.print.MatexprPrinter;
import dev.loopless.source.SourceFile;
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
final class SimplifiedProgram {
  private SimplifiedProgram() {}

  static String of(SourceFile file, Compiler compiler) {
    Program program = Program.load(file, compiler.sources());
    Session session = compiler.session(program);
    session.define();
    boolean runs = program.statements().stream().anyMatch(statement -> !isDefinition(statement));
    Map<Span, String> printed = new HashMap<>();
    Map<String, Set<List<Shape>>> calls = runs ? calls(program, compiler.options()) : Map.of();
    for (Kernel kernel : session.kernels()) {
      // Simplified for scalars, a kernel would be wrong for a call that passes it matrices.
      if (!Set.of(shapes(kernel)).containsAll(calls.getOrDefault(kernel.name(), Set.of()))) {
        continue;
      }
      session
          .attempt(() -> print(kernel, session.returned(kernel), compiler.options()))
          .ifPresent(text -> printed.put(kernel.span(), text));
    }
    session.requireNoErrors();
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
  private static Map<String, Set<List<Shape>>> calls(Program program, Options options) {
    Map<String, Set<List<Shape>>> calls = new HashMap<>();
    KernelRunner recording =
        (kernel, arguments) -> {
          calls.computeIfAbsent(kernel.name(), name -> new HashSet<>()).add(shapes(kernel));
          return new Stages(options).evaluate(kernel, arguments);
        };
    try {
      new Session(program, options.floatType(), recording, Listener.NONE).run(value -> {});
    } catch (AssertionFailure stops) {
      // The printed program stops at the same place.
    }
    return calls;
  }

  private static List<Shape> shapes(Kernel kernel) {
    return kernel.inputs().stream().map(input -> input.value().shape()).toList();
  }

  private static String print(Kernel elaborated, Value returned, Options options) {
    Kernel kernel = new Stages(options).simplified(elaborated);
    // Only the scalars tell whether a result needs a slope that is refused.
    Lowering.profile(kernel);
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
        || statement instanceof Tree.Assign
        || statement instanceof Tree.Modified
        || statement instanceof Tree.Using
        || statement instanceof Tree.Include;
  }
}
