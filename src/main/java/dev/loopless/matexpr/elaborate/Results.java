package dev.loopless.matexpr.elaborate;

import dev.loopless.matexpr.resolve.Binding;
import dev.loopless.matexpr.resolve.Resolution;
import dev.loopless.matexpr.syntax.Node;
import dev.loopless.matexpr.value.Algebra;
import dev.loopless.matexpr.value.Conversions;
import dev.loopless.matexpr.value.Items;
import dev.loopless.matexpr.value.Matrix;
import dev.loopless.matexpr.value.Value;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Structure;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import dev.loopless.source.Spelling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns what a kernel returns into output ports, each named after its variable or field. */
final class Results {
  private final Algebra algebra;
  private final Resolution resolution;
  private final Node.Function function;
  private final List<Kernel.Port> ports = new ArrayList<>();

  Results(Elaborator in, Node.Function function) {
    algebra = in.algebra;
    resolution = in.resolution;
    this.function = function;
  }

  /** Takes the ports from a result, and returns it with a matrix for each of them. */
  Value flatten(Value result) {
    List<Node> tails = new ArrayList<>();
    collectTails(function.body(), true, tails);
    Span place = tails.isEmpty() ? function.head() : tails.get(tails.size() - 1).span();
    Staleness.checkAll(result, place, algebra.at(place).steps());
    Value flat = flatten(result, tails, null, place);
    if (ports.isEmpty()) {
      throw algebra.at(place).error("the kernel " + function.title() + " returns nothing");
    }
    return flat;
  }

  /** The expressions that may be a function's result. */
  private static void collectTails(Node node, boolean isTail, List<Node> tails) {
    if (node instanceof Node.Return exit) {
      collectTails(exit.value(), true, tails);
    } else if (node instanceof Node.Block block) {
      List<Node> statements = block.statements();
      for (int i = 0; i < statements.size(); i++) {
        collectTails(statements.get(i), isTail && i == statements.size() - 1, tails);
      }
    } else if (node instanceof Node.If choice) {
      collectTails(choice.then(), isTail, tails);
      collectTails(choice.otherwise(), isTail, tails);
    } else if (isTail) {
      tails.add(node instanceof Node.Assign assign ? assign.target() : node);
    } else if (node instanceof Node.For loop) {
      collectTails(loop.body(), false, tails);
    }
  }

  private Value flatten(Value value, List<Node> written, @Nullable String field, Span outer) {
    Span place = written.isEmpty() ? outer : written.get(written.size() - 1).span();
    String name = field != null ? field : nameIn(written);
    if (value instanceof Items items) {
      List<Value> flat = new ArrayList<>();
      for (Value item : items.values()) {
        int index = flat.size();
        List<Node> parts =
            written.stream()
                .filter(
                    node ->
                        node instanceof Node.Tuple
                            && node.children().size() == items.values().size())
                .map(node -> node.children().get(index))
                .toList();
        flat.add(
            flatten(item, parts, items.names().isEmpty() ? null : items.names().get(index), place));
      }
      return items.with(flat, items.sharing());
    } else if (value == Value.Unit.NOTHING) {
      throw algebra
          .at(place)
          .error(
              "the kernel " + function.title() + " returns nothing",
              "end it with the value to return");
    } else if (value instanceof Value.Cholesky) {
      throw algebra
          .at(place)
          .error("a kernel cannot return a Cholesky factorization", "return its factor C.L");
    }
    Matrix matrix = Conversions.matrix(algebra.at(place), value, "a kernel's result");
    ports.add(new Kernel.Port(name, place, algebra.expr(matrix), Structure.DENSE, false));
    return matrix;
  }

  /** The variable that the last way out returns, else empty. */
  private String nameIn(List<Node> written) {
    Node last = written.isEmpty() ? null : written.get(written.size() - 1);
    Binding binding = last instanceof Node.Name name ? resolution.binding(name) : null;
    return binding == null || binding.kind() == Binding.Kind.BUILT_IN ? "" : binding.name();
  }

  List<Kernel.Port> ports() {
    Set<String> packed = new HashSet<>();
    for (Node.Declaration declaration : function.declarations()) {
      String name = declaration.name().text();
      if (declaration.dimensions() == null) {
        packed.add(name);
        if (ports.stream().noneMatch(port -> port.name().equals(name))) {
          Diagnostic error =
              Diagnostic.error(
                  declaration.name().span(),
                  name + " is not a variable that " + function.title() + " returns");
          throw new DiagnosticException(
              Spelling.suggest(error, name, ports.stream().map(Kernel.Port::name).toList()));
        }
      }
    }
    List<Kernel.Port> named = new ArrayList<>();
    for (Kernel.Port port : ports) {
      String unnamed = ports.size() == 1 ? "result" : "result" + (named.size() + 1);
      named.add(
          new Kernel.Port(
              port.name().isEmpty() ? unnamed : port.name(),
              port.span(),
              port.value(),
              port.structure(),
              packed.contains(port.name())));
    }
    return named;
  }
}
