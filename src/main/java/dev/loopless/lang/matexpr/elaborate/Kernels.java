package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Failures;
import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.StepBudget;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.builtin.JuliaTypes;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Failure;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Elaborates a {@code @matexpr function} into a graph of its own. */
final class Kernels {
  private final Session session;
  private final Tree.Function function;
  private final Elaborator in;

  /** What it returned, with its matrices in the order of its outputs. */
  private Value result = Value.Singleton.NOTHING;

  private Kernels(Session session, Tree.Function function) {
    this.session = session;
    this.function = function;
    in = new Elaborator(session, session.newAlgebra(function.head()), true);
  }

  /** A kernel as its C function, on the shapes that it declares. */
  static Kernel declared(Session session, Tree.Function function) {
    Kernels kernels = new Kernels(session, function);
    Kernel kernel =
        session.elaborating(kernels.in, () -> kernels.elaborate(kernels.declaredInputs()));
    session.noteReturned(kernel, kernels.result);
    return kernel.withResults(kernel.results().stream().map(kernels::asInC).toList());
  }

  /** C returns integers as floats, so a rounded float need not become an integer on the way. */
  private Expr asInC(Expr result) {
    Matrix twin = in.algebra.wholeNumbers().twin(Matrix.of(result));
    return twin == null ? result : in.algebra.expr(twin);
  }

  /**
   * A top-level call: the kernel is specialized on its arguments' types and shapes, then evaluated.
   */
  static Value run(Elaborator caller, Tree.Function function, List<Matrix> arguments, Span site) {
    Session session = caller.session;
    Kernels kernels = new Kernels(session, function);
    List<Matrix> inputs = new ArrayList<>();
    List<Values> values = new ArrayList<>();
    for (Matrix argument : arguments) {
      inputs.add(
          kernels
              .input(inputs.size(), argument.shape(), argument.dtype())
              .shared(argument.aliasing()));
      values.add(Objects.requireNonNull(caller.algebra.known(caller.algebra.rounded(argument))));
    }

    Kernel kernel = session.elaborating(kernels.in, () -> kernels.elaborate(inputs));

    StepBudget steps = caller.algebra.steps();
    steps.take(kernels.in.algebra.steps().taken());
    steps.takeEvaluation(kernel);
    Deque<Values> results = new ArrayDeque<>(session.evaluator().evaluate(kernel, values));
    int status = kernel.status() == null ? 0 : (int) results.removeLast().get(0);
    if (status != 0) {
      Failure failure = kernel.failures().get(status - 1);
      throw new AssertionFailure(
          Diagnostic.error(failure.span(), failure.message())
              .withNote(site, "in this call of " + function.title()));
    }
    return Items.mapMatrices(
        detached(kernels.result),
        output ->
            Matrix.of(results.remove(), kernels.in.algebra.expr(output).pattern())
                .shared(output.aliasing()),
        steps);
  }

  /**
   * A result that leads to no view's base and no array's slot, which belong to the kernel's graph.
   */
  private static Value detached(Value value) {
    Aliasing aliasing = value.aliasing();
    boolean isTied =
        aliasing.view() != null
            || (!aliasing.claims().isEmpty() && aliasing.storage().latest.get() != null);
    Value own = isTied ? value.shared(aliasing.perhapsCopied()) : value;
    return own.holdsValues() ? own.mapParts(Kernels::detached) : own;
  }

  private Tree.Name parameter(int index) {
    if (!(function.signature().positional().get(index).target() instanceof Tree.Name name)) {
      throw Value.Conflict.REPORTED.refusal();
    }
    return name;
  }

  private Matrix input(int index, Shape shape, DType dtype) {
    Tree.Name name = parameter(index);
    Tree.Declaration declaration = ArgumentBinder.declarationOf(function, name.text());
    Structure structure = declaration == null ? Structure.DENSE : declaration.structure();
    return in.algebra
        .at(name.span())
        .node(new Op.Input(index, name.text(), shape, dtype, structure));
  }

  /** A declaration may use the sizes of annotated arguments and of those declared before it. */
  private List<Matrix> declaredInputs() {
    Frame frame = in.open(function, session.globals());
    ArgumentBinder arguments = new ArgumentBinder(in, function, frame, function.head());
    arguments.bindTypeVariables();
    List<Tree.Parameter> parameters = function.signature().positional();
    Matrix[] inputs = new Matrix[parameters.size()];
    List<Integer> order =
        IntStream.range(0, inputs.length)
            .boxed()
            .sorted(Comparator.comparingInt(this::lineOf))
            .toList();
    List<Diagnostic> errors = new ArrayList<>();
    for (int index : order) {
      try {
        inputs[index] = declaredInput(index, arguments, frame);
        in.names.define(parameter(index), new Slot.Content(inputs[index], null), frame);
      } catch (DiagnosticException e) {
        errors.addAll(e.diagnostics());
        in.names.define(parameter(index), new Slot.Content(Value.Conflict.REPORTED, null), frame);
      }
    }
    if (Arrays.asList(inputs).contains(null)) {
      throw new DiagnosticException(errors);
    }
    return List.of(inputs);
  }

  private int lineOf(int index) {
    Tree.Declaration declaration = ArgumentBinder.declarationOf(function, parameter(index).text());
    return declaration == null ? -1 : declaration.span().start();
  }

  private Matrix declaredInput(int index, ArgumentBinder arguments, Frame frame) {
    Tree annotation = function.signature().positional().get(index).type();
    Tree.Declaration declaration = ArgumentBinder.declarationOf(function, parameter(index).text());
    TypeName type = annotation == null ? null : Annotations.type(in, annotation, frame);
    if (annotation != null && type != null && type.definition() != null) {
      throw new DiagnosticException(annotation.span(), "a C function cannot take a struct");
    }
    Shape shape =
        declaration != null
            ? arguments.shape(declaration)
            : type == null ? null : JuliaTypes.shape(in.algebra, type);
    if (shape == null && annotation != null && type != null && type.dimensions() > 0) {
      throw new DiagnosticException(
          annotation.span(),
          "the C function needs every size of "
              + parameter(index).text()
              + ", as in SVector{3} or SMatrix{3,3}");
    } else if (shape == null) {
      session.assumeScalar(in.resolution.binding(parameter(index)));
    } else if (shape.size() == 0) {
      throw in.algebra.error("dimensions are positive integers");
    }
    DType dtype = type == null ? null : type.dtype(in.algebra.floatType());
    return input(
        index,
        shape == null ? Shape.SCALAR : shape,
        dtype == null ? in.algebra.floatType() : dtype);
  }

  private Kernel elaborate(List<Matrix> inputs) {
    List<Kernel.Port> ports = new ArrayList<>();
    for (Matrix input : inputs) {
      Tree.Name name = parameter(ports.size());
      Tree.Declaration declaration = ArgumentBinder.declarationOf(function, name.text());
      ports.add(
          new Kernel.Port(
              name.text(),
              name.span(),
              in.algebra.expr(input),
              declaration == null ? Structure.DENSE : declaration.structure(),
              declaration != null && declaration.packed()));
    }
    Closure closure = new Closure(List.of(function), session.globals(), null);
    Results results = new Results(in, function);
    try {
      result =
          results.flatten(
              in.functions.call(closure, List.copyOf(inputs), Map.of(), function.head()));
    } catch (Failures.Raised raised) {
      throw new DiagnosticException(raised.refusal);
    }
    return new Kernel(
        function.title(),
        function.head(),
        function.documentation(),
        in.algebra.graph(),
        ports,
        results.ports(),
        in.flow.failures.status());
  }
}
