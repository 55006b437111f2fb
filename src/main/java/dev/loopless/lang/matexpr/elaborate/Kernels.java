package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.api.Debugging;
import dev.loopless.front.flow.Failures;
import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.StepBudget;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.builtin.JuliaTypes;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.ArraySorts;
import dev.loopless.lang.matexpr.value.Records;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import dev.loopless.matrix.Failure;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Packing;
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
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Elaborates a {@code @matexpr function} into a graph of its own. */
final class Kernels {
  private final Session session;
  private final Tree.Function function;
  private final Elaborator in;
  private final RecordPorts records;
  private final List<Kernel.Port> ports = new ArrayList<>();

  /** Whether it becomes a C function, rather than the code of one call. */
  private final boolean isCompiled;

  /** What it returned, with its matrices in the order of its outputs. */
  private Value result = Value.Singleton.NOTHING;

  private Kernels(Session session, Tree.Function function, boolean isCompiled) {
    this.isCompiled = isCompiled;
    this.session = session;
    this.function = function;
    in = new Elaborator(session, session.newAlgebra(function.head()), true);
    records = new RecordPorts(in.algebra, function.title());
  }

  /** A kernel as its C function, on the shapes that it declares. */
  static Kernel declared(Session session, Tree.Function function) {
    Kernels kernels = new Kernels(session, function, /* isCompiled= */ true);
    Kernel kernel =
        session.elaborating(kernels.in, () -> kernels.elaborate(kernels.declaredInputs()));
    session.noteReturned(kernel, kernels.result);
    return kernel;
  }

  /**
   * A top-level call: the kernel is specialized on its arguments' types and shapes, then evaluated.
   * Null if an argument is more than numbers, or a derivative would be lost, so that the kernel
   * must be called as a helper.
   */
  static @Nullable Value run(
      Elaborator caller, Tree.Function function, List<Value> arguments, Span site) {
    Session session = caller.session;
    Kernels kernels = new Kernels(session, function, /* isCompiled= */ false);
    List<Value> models = new ArrayList<>();
    List<Values> values = new ArrayList<>();
    for (Value given : arguments) {
      Value argument = caller.flow.memory.current(given);
      Value model =
          argument instanceof Matrix
              ? argument
              : kernels.modelOf(models.size(), argument, caller.algebra);
      if (model == null) {
        return null;
      }
      models.add(model);
      Iterator<Matrix> wanted = Records.matrices(caller.algebra, model).iterator();
      for (Matrix matrix : Records.matrices(caller.algebra, argument)) {
        if (matrix.size() == 0 || caller.algebra.dependsOnVariable(matrix)) {
          return null;
        }
        Values numbers =
            Objects.requireNonNull(caller.algebra.known(caller.algebra.rounded(matrix)));
        values.add(numbers.as(wanted.next().dtype()));
      }
    }

    Kernel kernel = session.elaborating(kernels.in, () -> kernels.elaborate(models));

    StepBudget steps = caller.algebra.steps();
    steps.take(kernels.in.algebra.steps().taken());
    steps.takeEvaluation(kernel);
    Deque<Values> results = new ArrayDeque<>(session.evaluator().evaluate(kernel, values));
    int status = kernel.status() == null ? 0 : (int) results.removeLast().get(0);
    Debugging debugging = session.debugging;
    boolean traces =
        debugging != null
            && debugging.tracesNaN()
            && status == 0
            && !results.stream().allMatch(Kernels::isFinite);
    if (debugging != null && (traces || kernels.in.hasMetShow)) {
      new Replay(session, function, site, debugging.warned())
          .run(models, values, status != 0, traces);
    }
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

  private static boolean isFinite(Values matrix) {
    return IntStream.range(0, matrix.shape().size())
        .mapToDouble(matrix::number)
        .allMatch(Double::isFinite);
  }

  /** A struct as the C function takes it, if the one that is given has those shapes. */
  private @Nullable Value modelOf(int index, Value given, Algebra ofCaller) {
    Tree annotation = function.signature().positional().get(index).type();
    if (annotation == null || !Records.isRecord(given)) {
      return null;
    }
    TypeName type = recordType(annotation);
    if (type == null) {
      return null;
    }
    Value model;
    try {
      model = new RecordTemplate(in.algebra, annotation.span()).of(type, "");
    } catch (DiagnosticException notForC) {
      return null;
    }
    if (!records.outline(model).equals(records.outline(given))) {
      return null;
    }
    Iterator<Matrix> originals = Records.matrices(ofCaller, given).iterator();
    return Items.mapMatrices(
        model, zeros -> zeros.shared(originals.next().aliasing()), in.algebra.steps());
  }

  /** The struct or named tuple that an annotation stands for before any argument is known. */
  private @Nullable TypeName recordType(@Nullable Tree annotation) {
    if (annotation == null) {
      return null;
    }
    Frame frame = in.open(function, session.globals());
    new ArgumentBinder(in, function, frame, function.head()).bindTypeVariables();
    TypeName type = Annotations.type(in, annotation, frame).bound();
    return Records.isRecordType(type) ? type : null;
  }

  private Tree.Name parameter(int index) {
    if (!(function.signature().positional().get(index).target() instanceof Tree.Name name)) {
      throw Value.Conflict.REPORTED.refusal();
    }
    return name;
  }

  /** The input at a position, for the parameter at an index. */
  private Matrix input(int position, int index, Shape shape, DType dtype) {
    Tree.Name name = parameter(index);
    Tree.Declaration declaration = ArgumentBinder.declarationOf(function, name.text());
    Structure structure = declaration == null ? Structure.DENSE : declaration.structure();
    Matrix input =
        in.algebra
            .at(name.span())
            .node(new Op.Input(position, name.text(), shape, dtype, structure));
    return (Matrix) ArraySorts.made(input, Aliasing.Sort.PLAIN);
  }

  /** A declaration may use the sizes of annotated arguments and of those declared before it. */
  private List<Value> declaredInputs() {
    Frame frame = in.open(function, session.globals());
    ArgumentBinder arguments = new ArgumentBinder(in, function, frame, function.head());
    arguments.bindTypeVariables();
    List<Tree.Parameter> parameters = function.signature().positional();
    Value[] inputs = new Value[parameters.size()];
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

  private Value declaredInput(int index, ArgumentBinder arguments, Frame frame) {
    Tree annotation = function.signature().positional().get(index).type();
    Tree.Declaration declaration = ArgumentBinder.declarationOf(function, parameter(index).text());
    TypeName type = annotation == null ? null : Annotations.type(in, annotation, frame);
    if (annotation != null
        && type != null
        && (type.bound().definition() != null || type.family() == Family.NAMED_TUPLE)) {
      return new RecordTemplate(in.algebra, annotation.span()).of(type, parameter(index).text());
    } else if (annotation != null && type != null && holdsStructs(type)) {
      throw in.algebra
          .at(annotation.span())
          .error(
              "C cannot pass several structs as the argument " + parameter(index).text(),
              "make it a field of a struct, or pass each by itself");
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
        index,
        shape == null ? Shape.SCALAR : shape,
        dtype == null ? in.algebra.floatType() : dtype);
  }

  private static boolean holdsStructs(TypeName type) {
    Family family = type.family();
    return (family == Family.TUPLE
            || family == Family.UNIFORM_TUPLE
            || family.isWithin(Family.ARRAY))
        && type.mentions(part -> part.definition() != null);
  }

  /** Adds the ports of the parameter at an index, given a value of its shapes and dtypes. */
  private Value argument(int index, Value model) {
    Tree.Name name = parameter(index);
    if (model instanceof Matrix matrix) {
      Matrix input =
          input(ports.size(), index, matrix.shape(), matrix.dtype()).shared(matrix.aliasing());
      Tree.Declaration declaration = ArgumentBinder.declarationOf(function, name.text());
      ports.add(
          new Kernel.Port(
              name.text(),
              name.span(),
              in.algebra.expr(input),
              declaration == null ? Structure.DENSE : declaration.structure(),
              declaration != null && declaration.packed()));
      return input;
    }
    Tree annotation = Objects.requireNonNull(function.signature().positional().get(index).type());
    TypeName type = Objects.requireNonNull(recordType(annotation));
    Algebra algebra = in.algebra.at(name.span());
    return records.argument(
        model,
        type,
        annotation,
        name.text(),
        ports,
        (path, matrix, declared, owner) -> {
          Matrix input =
              algebra.node(
                  new Op.Input(
                      ports.size(), path, matrix.shape(), matrix.dtype(), Structure.DENSE));
          ports.add(
              new Kernel.Port(
                  path, name.span(), algebra.expr(input), Structure.DENSE, Packing.WHOLE, owner));
          return isCompiled
              ? (Matrix) ArraySorts.made(input, ArraySorts.of(declared))
              : input.shared(matrix.aliasing());
        });
  }

  /** A named tuple that is annotated as the result is returned as a struct. */
  private void declareResult() {
    Tree annotation = function.signature().resultType();
    // Any other annotation may use the arguments, as SVector{length(x)} does.
    boolean mayBeNamedTuple =
        annotation instanceof Tree.Name
            || (annotation instanceof Tree.Instance instance
                && instance.type().span().text().endsWith("NamedTuple"));
    TypeName type = isCompiled && mayBeNamedTuple ? recordType(annotation) : null;
    if (annotation != null && type != null && type.definition() == null) {
      Value model = new RecordTemplate(in.algebra, annotation.span()).of(type, "result");
      records.declare(model, type, annotation, "result");
    }
  }

  private Kernel elaborate(List<Value> models) {
    List<Value> inputs = new ArrayList<>();
    models.forEach(model -> inputs.add(argument(inputs.size(), model)));
    Closure closure = new Closure(List.of(function), session.globals(), null);
    Results results = new Results(in, function, records, isCompiled);
    try {
      Value returned = in.functions.call(closure, inputs, Map.of(), function.head());
      declareResult();
      result = results.flatten(returned);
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
