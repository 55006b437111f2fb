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
import dev.loopless.lang.matexpr.value.Decomposition;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.matrix.Aggregate;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Packing;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import dev.loopless.source.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.ListIterator;
import org.jspecify.annotations.Nullable;

/** Turns what a kernel returns into output ports, each named after its variable or field. */
final class Results {
  private final Algebra algebra;
  private final Resolution resolution;
  private final Memory memory;
  private final Tree.Function function;
  private final RecordPorts records;
  private final boolean isCompiled;
  private final List<Output> outputs = new ArrayList<>();
  private final List<Kernel.Port> ports = new ArrayList<>();

  /** A matrix or a struct that C passes. Its name may be empty. */
  private record Output(String name, Span place) {}

  Results(Elaborator in, Tree.Function function, RecordPorts records, boolean isCompiled) {
    algebra = in.algebra;
    resolution = in.resolution;
    memory = in.flow.memory;
    this.function = function;
    this.records = records;
    this.isCompiled = isCompiled;
  }

  /** Takes the ports from a result, and returns it with a matrix for each of them. */
  Value flatten(Value result) {
    List<Tree> tails = function.body().tails();
    Span place = tails.get(tails.size() - 1).span();
    algebra.at(place);
    Value current = memory.usable(result);
    findOutputs(current, tails, null, place);
    Value flat = withPorts(current, outputs.listIterator());
    if (ports.isEmpty()) {
      throw algebra.at(place).error("the kernel " + function.title() + " returns nothing");
    }
    return flat;
  }

  private void findOutputs(Value value, List<Tree> written, @Nullable String field, Span outer) {
    Span place = written.isEmpty() ? outer : written.get(written.size() - 1).span();
    if (!(value instanceof Items items) || records.isStruct(value)) {
      outputs.add(new Output(field != null ? field : nameIn(written), place));
      return;
    }
    for (int i = 0; i < items.values().size(); i++) {
      int index = i;
      List<Tree> parts =
          written.stream()
              .filter(
                  node ->
                      node instanceof Tree.Tuple && node.children().size() == items.values().size())
              .map(node -> node.children().get(index))
              .toList();
      findOutputs(
          items.values().get(i),
          parts,
          items.names().isEmpty() ? null : items.names().get(i),
          place);
    }
  }

  private Value withPorts(Value value, ListIterator<Output> rest) {
    if (value instanceof Items && !records.isStruct(value)) {
      return value.mapParts(item -> withPorts(item, rest));
    }
    Output output = rest.next();
    String unnamed = outputs.size() == 1 ? "result" : "result" + rest.nextIndex();
    String name = output.name.isEmpty() ? unnamed : output.name;
    Span place = output.place;
    algebra.at(place);
    if (value == Value.Singleton.NOTHING) {
      throw algebra.error(
          "the kernel " + function.title() + " returns nothing", "end it with the value to return");
    } else if (value instanceof Decomposition factors) {
      String first = factors.fields().names().get(0);
      throw algebra
          .at(place)
          .error(
              "a kernel cannot return " + value.describe(),
              "return its fields, such as F." + first);
    } else if (value instanceof Cholesky) {
      throw algebra.error(
          "a kernel cannot return a Cholesky factorization", "return its factor C.L");
    } else if (records.isStruct(value)) {
      if (packing(output.name) != Packing.WHOLE) {
        throw algebra.error(name + " is a struct, which cannot be " + packing(name).spelling());
      }
      return records.result(
          value,
          name,
          place,
          ports,
          (path, matrix, type, owner) -> field(path, place, matrix, type, owner));
    }
    Matrix matrix = Conversions.matrix(algebra, value, "a kernel's result");
    if (!isCompiled) {
      algebra.soundness().require(matrix);
    } else if (algebra.soundness().of(matrix) != null
        || algebra.wholeNumbers().twin(matrix) != null) {
      // Outside structs C returns integers as floats, so a rounded float need not become one.
      matrix = algebra.floats(matrix);
    }
    ports.add(
        new Kernel.Port(
            name, place, algebra.expr(matrix), Structure.DENSE, packing(output.name), null));
    return matrix;
  }

  /** In C, a field holds floats unless its type says otherwise. */
  private Matrix field(String path, Span place, Matrix matrix, TypeName type, Aggregate owner) {
    DType declared = type.dtype(algebra.floatType());
    boolean stays = declared == null ? matrix.dtype() == DType.BOOL : declared == matrix.dtype();
    Matrix stored = stays || !isCompiled ? matrix : algebra.cast(matrix, algebra.floatType());
    algebra.soundness().require(stored);
    ports.add(
        new Kernel.Port(path, place, algebra.expr(stored), Structure.DENSE, Packing.WHOLE, owner));
    return stored;
  }

  /** The variable that every branch returns, or that is declared as an output, else empty. */
  private String nameIn(List<Tree> written) {
    List<String> names = written.stream().map(this::variableOf).distinct().toList();
    return names.size() == 1
        ? names.get(0)
        : names.stream().filter(name -> packing(name) != Packing.WHOLE).findFirst().orElse("");
  }

  private String variableOf(Tree node) {
    Binding binding = node instanceof Tree.Name name ? resolution.binding(name) : null;
    return binding == null || binding.kind() == Binding.Kind.BUILT_IN ? "" : binding.name();
  }

  private Packing packing(String name) {
    return function.declarations().stream()
        .filter(line -> line.dimensions() == null && line.name().text().equals(name))
        .map(Tree.Declaration::packing)
        .findFirst()
        .orElse(Packing.WHOLE);
  }

  List<Kernel.Port> ports() {

    for (Tree.Declaration declaration : function.declarations()) {
      String name = declaration.name().text();
      if (declaration.dimensions() == null
          && outputs.stream().noneMatch(output -> output.name.equals(name))) {
        Diagnostic error =
            Diagnostic.error(
                declaration.name().span(),
                name + " is not a variable that " + function.title() + " returns");
        throw new DiagnosticException(
            Spelling.suggest(error, name, outputs.stream().map(Output::name).toList()));
      }
    }
    return ports;
  }
}
