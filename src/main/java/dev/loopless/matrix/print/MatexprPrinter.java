package dev.loopless.matrix.print;

import dev.loopless.matrix.Aggregate;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.ExprMemo;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Kernel.Port;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Packing;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Subroutine;
import dev.loopless.matrix.Uses;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Prints a kernel as a Matexpr function that computes the same values. */
public final class MatexprPrinter {
  /** A longer expression gets a name, which also bounds how deeply printed code nests. */
  private static final int LONG = 48;

  /**
   * An expression this short, such as {@code x[1]} or {@code A'}, is repeated rather than named.
   */
  private static final int SHORT = 12;

  private final Kernel kernel;
  private final Bindings bindings;
  private final ExprMemo<Expr> unmarked = new ExprMemo<>(this::withoutDirections);
  private final List<String> parameters = new ArrayList<>();
  private final List<String> declarations = new ArrayList<>();
  private final List<String> checks = new ArrayList<>();
  private final Map<Expr, String> arguments = new HashMap<>();

  private MatexprPrinter(Kernel kernel, Map<Subroutine, String> functions) {
    bindings = new Bindings(functions);
    this.kernel = kernel;
  }

  /** Several results are returned as a tuple. */
  public static String print(Kernel kernel) {
    return print(kernel, results -> Text.join(", ", results));
  }

  /** {@code grouping} writes the returned value, given the results. */
  public static String print(Kernel kernel, Function<List<String>, String> grouping) {
    Map<Subroutine, String> functions = new HashMap<>();
    StringBuilder helpers = new StringBuilder();
    for (Subroutine callee : Subroutine.calledBy(kernel.results())) {
      String name =
          kernel.name().replace("!", "")
              + "_"
              + callee.body().name().replace("!", "")
              + "_"
              + (functions.size() + 1);
      functions.put(callee, name);
      helpers
          .append(new MatexprPrinter(callee.body(), functions).helper(name, callee))
          .append('\n');
    }
    return helpers + new MatexprPrinter(kernel, functions).function(grouping);
  }

  /** A loop is written as a function of its own, which returns what it carries. */
  private String helper(String name, Subroutine callee) {
    for (Port input : kernel.inputs()) {
      parameters.add(bindings.claim(input.name()));
      arguments.put(input.value(), parameters.get(parameters.size() - 1));
    }
    String results = Text.join(", ", body());
    List<String> lines = new ArrayList<>(bindings.statements());
    String head = "function " + Text.call(name, parameters.toArray()) + "\n";
    if (!callee.isLoop()) {
      lines.add("return " + results);
      return "@noinline " + head + Text.join("\n", lines).indent(4) + "end\n";
    }
    String carried = Text.join(", ", parameters.subList(0, callee.carried()));
    lines.add(carried + " = " + results);
    String loop =
        "while "
            + parameters.get(0)
            + "\n"
            + Text.join("\n", lines).indent(4)
            + "end\nreturn "
            + carried;
    return head + loop.indent(4) + "end\n";
  }

  private String function(Function<List<String>, String> grouping) {
    kernel.inputs().forEach(this::declare);
    List<String> results = body();
    List<String> lines = new ArrayList<>();
    if (!declarations.isEmpty()) {
      lines.add("@declare begin\n" + Text.join("\n", declarations).indent(4) + "end");
    }
    lines.addAll(bindings.statements());
    lines.addAll(checks);
    lines.add((results.size() == 1 ? "" : "return ") + grouping.apply(results));
    String head = "@matexpr function " + Text.call(kernel.name(), parameters.toArray());
    return head + "\n" + Text.join("\n", lines).indent(4) + "end\n";
  }

  private void declare(Port input) {
    Aggregate owner = input.owner();
    if (owner != null) {
      Aggregate argument = owner.nesting().get(0);
      if (argument.firstPort() == arguments.size()) {
        parameters.add(bindings.claim(argument.path()) + "::" + argument.type());
      }
      arguments.put(input.value(), input.name());
      return;
    }
    String name = bindings.claim(input.name());
    Shape shape = input.value().shape();
    arguments.put(input.value(), name);
    parameters.add(name + annotation(input.value()));
    List<Object> parts = new ArrayList<>(List.of(name));
    parts.add(shape.cols() == 1 ? shape.rows() : Text.call("", shape.rows(), shape.cols()));
    if (input.structure() != Structure.DENSE) {
      parts.add(Text.call(constructor(input.structure())));
    }
    if (input.packed()) {
      parts.add("Packed()");
    }
    if (!shape.isScalar() || parts.size() > 2) {
      declarations.add(Text.call("input", parts.toArray()).source());
    }
  }

  private static String annotation(Expr input) {
    String element = input.dtype() == DType.BOOL ? "Bool" : "Int";
    if (input.dtype().isFloat()) {
      return "";
    }
    return "::" + (input.shape().isScalar() ? element : "AbstractArray{" + element + "}");
  }

  /** Binds what needs a name, and says how each result is written. */
  private List<String> body() {
    List<Expr> results = unmarked.of(kernel.results().subList(0, kernel.outputs().size()));
    Map<Expr, String> names = new HashMap<>();
    for (int i = 0; i < results.size(); i++) {
      Port output = kernel.outputs().get(i);
      // A result that was a variable in the source stays one, since C names it after that.
      boolean isDeclared = output.packing() != Packing.WHOLE;
      if (isDeclared || output.span().text().equals(output.name())) {
        String name =
            names.computeIfAbsent(results.get(i), result -> bindings.claim(output.name()));
        if (isDeclared) {
          declarations.add(Text.call("output", name, output.packing().spelling()).source());
        }
      }
    }
    Kernel.Status status = kernel.status();
    FailureStatements failures =
        status == null
            ? FailureStatements.NONE
            : FailureStatements.of(unmarked.of(status.code()), status.failures());
    Uses uses = new Uses(Stream.concat(results.stream(), failures.needs().stream()).toList());
    Notation notation = new Notation(bindings);
    for (Expr expr : uses.expressions()) {
      String argument = arguments.get(expr);
      Text text = argument != null ? Text.atom(argument) : expr.accept(notation);
      bindings.define(expr, text);
      String name = names.get(expr);
      if (name != null) {
        bindings.assign(name, expr);
      } else if (expr.op() instanceof Op.Variable variable) {
        boolean isArgument =
            expr.operand(0).op() instanceof Op.Input input && input.name().equals(variable.name());
        bindings.assign(isArgument ? text.source() : bindings.claim(variable.name()), expr);
      } else if (needsName(expr, text, uses)) {
        bindings.name(expr);
      }
    }
    checks.addAll(failures.print(bindings));
    return results.stream().map(result -> bindings.text(result).source()).toList();
  }

  private boolean needsName(Expr expr, Text text, Uses uses) {
    String source = text.source();
    if (expr.op() instanceof Op.Constant
        && (expr.shape().isScalar()
            || uses.users(expr).stream().allMatch(user -> user.op() instanceof Op.Gather))) {
      return false;
    } else if (uses.isShared(expr)) {
      return !expr.isRearrangement() || source.length() > SHORT || source.contains("(");
    }
    boolean standsAlone = kernel.outputs().size() == 1 && uses.isResult(expr);
    return !standsAlone && (source.length() > LONG || source.contains("\n"));
  }

  private Expr withoutDirections(Expr expr) {
    List<Expr> operands = unmarked.of(expr.operands());
    if (expr.op() instanceof Op.Directions) {
      return operands.get(0);
    }
    Expr rebuilt = kernel.graph().rebuild(expr, operands);
    // The marks kept gathers from being fused.
    return expr.op() instanceof Op.Gather
            && expr.operands().stream().anyMatch(operand -> operand.op() instanceof Op.Directions)
        ? kernel.graph().assemble(expr.dtype(), expr.shape(), at -> new Entry(rebuilt, at).source())
        : rebuilt;
  }

  /** The name by which a structure is declared. */
  public static String constructor(Structure structure) {
    return switch (structure) {
      case DENSE -> "Dense";
      case SYMMETRIC -> "Symmetric";
      case DIAGONAL -> "Diagonal";
      case ZERO -> "ZeroStruct";
      case IDENTITY -> "IdentityStruct";
      case LOWER_TRIANGULAR -> "LowerTriangular";
      case UPPER_TRIANGULAR -> "UpperTriangular";
    };
  }
}
