package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Memory;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.resolve.Resolution;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.Cholesky;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Struct;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Structure;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import dev.loopless.source.Spelling;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns what a kernel returns into output ports, each named after its variable or field. */
final class Results {
  private final Algebra algebra;
  private final Resolution resolution;
  private final Memory memory;
  private final Tree.Function function;
  private final List<Kernel.Port> ports = new ArrayList<>();

  Results(Elaborator in, Tree.Function function) {
    algebra = in.algebra;
    resolution = in.resolution;
    memory = in.flow.memory;
    this.function = function;
  }

  /** Takes the ports from a result, and returns it with a matrix for each of them. */
  Value flatten(Value result) {
    List<Tree> tails = function.body().tails();
    Span place = tails.get(tails.size() - 1).span();
    algebra.at(place);
    Value flat = flatten(memory.usable(result), tails, null, place);
    if (ports.isEmpty()) {
      throw algebra.at(place).error("the kernel " + function.title() + " returns nothing");
    }
    return flat;
  }

  private Value flatten(Value value, List<Tree> written, @Nullable String field, Span outer) {
    Span place = written.isEmpty() ? outer : written.get(written.size() - 1).span();
    String name = field != null ? field : nameIn(written);
    if (value instanceof Items items) {
      List<Value> flat = new ArrayList<>();
      for (Value item : items.values()) {
        int index = flat.size();
        List<Tree> parts =
            written.stream()
                .filter(
                    node ->
                        node instanceof Tree.Tuple
                            && node.children().size() == items.values().size())
                .map(node -> node.children().get(index))
                .toList();
        flat.add(
            flatten(item, parts, items.names().isEmpty() ? null : items.names().get(index), place));
      }
      return items.with(flat, items.aliasing());
    } else if (value == Value.Singleton.NOTHING) {
      throw algebra
          .at(place)
          .error(
              "the kernel " + function.title() + " returns nothing",
              "end it with the value to return");
    } else if (value instanceof Struct struct && !struct.isVector()) {
      throw algebra.at(place).error("a kernel cannot return a struct", "return its fields");
    } else if (value instanceof Cholesky) {
      throw algebra
          .at(place)
          .error("a kernel cannot return a Cholesky factorization", "return its factor C.L");
    }
    Matrix matrix = Conversions.matrix(algebra.at(place), value, "a kernel's result");
    ports.add(new Kernel.Port(name, place, algebra.expr(matrix), Structure.DENSE, false));
    return matrix;
  }

  /** The variable that every branch returns, or that is declared as an output, else empty. */
  private String nameIn(List<Tree> written) {
    List<String> names = written.stream().map(this::variableOf).distinct().toList();
    return names.size() == 1
        ? names.get(0)
        : names.stream().filter(this::isPacked).findFirst().orElse("");
  }

  private String variableOf(Tree node) {
    Binding binding = node instanceof Tree.Name name ? resolution.binding(name) : null;
    return binding == null || binding.kind() == Binding.Kind.BUILT_IN ? "" : binding.name();
  }

  private boolean isPacked(String name) {
    return function.declarations().stream()
        .anyMatch(line -> line.dimensions() == null && line.name().text().equals(name));
  }

  List<Kernel.Port> ports() {

    for (Tree.Declaration declaration : function.declarations()) {
      String name = declaration.name().text();
      if (declaration.dimensions() == null
          && ports.stream().noneMatch(port -> port.name().equals(name))) {
        Diagnostic error =
            Diagnostic.error(
                declaration.name().span(),
                name + " is not a variable that " + function.title() + " returns");
        throw new DiagnosticException(
            Spelling.suggest(error, name, ports.stream().map(Kernel.Port::name).toList()));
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
              isPacked(port.name())));
    }
    return named;
  }
}
