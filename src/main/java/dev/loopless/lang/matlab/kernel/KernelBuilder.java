package dev.loopless.lang.matlab.kernel;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.elaborate.Interpretation;
import dev.loopless.lang.matlab.resolve.Routine;
import dev.loopless.lang.matlab.resolve.Variable;
import dev.loopless.lang.matlab.syntax.FunctionDefinition;
import dev.loopless.lang.matlab.syntax.HelpComment;
import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Culprits;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Identity;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.SourceCall;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Elaborates the call of an entry function once, into a graph of its own. */
final class KernelBuilder {
  private final MatlabProgram program;
  private final Routine routine;
  private final Span span;
  private final Algebra algebra;
  private final List<Diagnostic> warnings = new ArrayList<>();
  private final MatlabContext in;
  private final Interpretation run;
  private final Interpretation.Listener listener;
  private final ExampleArguments examples;

  /** The input of each array that has one, by its path, in order. */
  private final Map<String, Expr> inputs = new LinkedHashMap<>();

  private final List<Values> exampleValues = new ArrayList<>();

  KernelBuilder(
      MatlabProgram program, Routine routine, Algebra algebra, Interpretation.Listener listener) {
    this.program = program;
    this.routine = routine;
    this.algebra = algebra;
    this.listener = listener;
    span = routine.definition().name().span();
    in = new MatlabContext(algebra, warnings::add);
    run = new Interpretation(program.names(), in, listener);
    examples = new ExampleArguments(program, routine.definition(), in, run);
    if (!run.lasting().isEmpty()) {
      throw algebra.error("--args cannot call a function that has persistent variables");
    }
  }

  boolean takesSingles() {
    return examples.takeSingles();
  }

  List<Diagnostic> warnings() {
    return warnings;
  }

  /** Empty if the call has shown more of the state than was known. */
  Optional<EntryKernel> build(Persistents persistents) {
    RequestedJacobians jacobians = new RequestedJacobians(program, in, run, examples.values());
    algebra.at(span);
    List<Placed> arguments =
        examples.values().stream()
            .map(
                example ->
                    example.mapArrays(in, (path, numbers) -> argument(path, numbers, jacobians)))
            .toList();
    Set<String> ofArguments = Set.copyOf(inputs.keySet());
    List<SourceCall.Part> given =
        arguments.stream().map(each -> each.described(in, ofArguments)).toList();
    List<Placed> before = arguments.stream().map(each -> each.map(in, Placed::value)).toList();
    Placed state =
        new Placed(
                unlike("state", arguments),
                persistents.isEmpty() ? Container.struct(Map.of()) : persistents.model(in))
            .mapArrays(in, this::kept);
    SourceCall.Part stateForm = state.described(in, inputs.keySet());
    Map<Variable, Datum> lasting = new LinkedHashMap<>();
    persistents
        .variables()
        .forEach(
            variable ->
                lasting.put(variable, persistents.start(in, (Container) state.value(), variable)));
    run.startPersistentsFrom(variable -> lasting.getOrDefault(variable, Numbers.empty(algebra)));

    List<Datum> returned =
        run.call(routine, arguments.stream().map(Placed::value).toList(), outputCount(), span);

    run.lasting()
        .forEach(
            (variable, slot) ->
                lasting.put(variable, Datum.of(Objects.requireNonNull(slot.content).value())));
    Set<Identity> handles = new HashSet<>();
    arguments.forEach(each -> each.addHandles(in, handles));
    lasting.forEach(
        (variable, value) -> new Placed(variable.name(), value).addHandles(in, handles));
    Optional<Container> nextState = persistents.end(in, lasting);
    if (nextState.isEmpty()) {
      return Optional.empty();
    }
    Outputs outputs = new Outputs(in, routine.definition(), returned);
    if (listener instanceof SingleOnly check) {
      outputs
          .values()
          .forEach(
              output ->
                  output.arrays(in).forEach((path, array) -> check.require(span, array, algebra)));
    }
    jacobians.of(outputs.values(), before, span).forEach(outputs::add);

    algebra.at(span);
    KernelPorts ports = new KernelPorts(in, routine.name(), span, inputs);
    given.forEach(ports::addArgument);
    List<SourceCall.Part> results = outputs.values().stream().map(ports::addResult).toList();
    for (int at = 0; at < arguments.size(); at++) {
      Set<Identity> own = new HashSet<>();
      arguments.get(at).addHandles(in, own);
      if (!own.isEmpty()) {
        ports.addUpdate(
            given.get(at),
            outputs.updated(before.get(at), arguments.get(at)),
            examples.values().get(at).arrays(in));
      }
    }
    Kernel.Status status = in.status();
    if (ports.readsAnyOf(stateForm, status)) {
      ports.addArgument(stateForm);
      ports.addUpdate(stateForm, new Placed(state.path(), nextState.get()), Map.of());
    }
    SourceCall call =
        new SourceCall(
            given,
            results,
            examples.hasValues()
                ? List.copyOf(exampleValues.subList(0, ports.inputCount()))
                : List.of());
    Kernel kernel =
        ports.kernel(
            InterfaceNotes.after(HelpComment.of(routine.definition().span()), call), status, call);
    return Optional.of(
        new EntryKernel(kernel, call, ports.initializer(), examples.hasValues(), outputs.forms()));
  }

  private static String unlike(String wish, List<Placed> arguments) {
    return arguments.stream().anyMatch(each -> each.path().equals(wish))
        ? unlike(wish + "_", arguments)
        : wish;
  }

  private int outputCount() {
    FunctionDefinition function = routine.definition();
    Integer asked = program.call().outputs();
    int named = function.namedOutputCount();
    int most = function.hasVarargout() ? Outputs.MOST : named;
    if (asked != null && (asked < 0 || asked > most)) {
      throw new DiagnosticException(
          span, "--nargout must be from 0 to " + most + " for " + routine.name());
    }
    return asked != null ? asked : function.hasVarargout() ? Math.max(1, named) : named;
  }

  /** An array of an argument, in which all that is not fixed comes from an input. */
  private Numbers argument(String path, Numbers example, RequestedJacobians jacobians) {
    Numbers known = Persistents.withConstants(algebra, example);
    return input(
        path,
        path,
        known,
        at -> examples.isFixed(path, at),
        known.data(),
        matrix -> jacobians.marked(path, matrix));
  }

  /** An array of the state. All of it is zero before the first call. */
  private Numbers kept(String path, Numbers model) {
    Matrix data = model.data();
    return input(
        path,
        Culprits.STATE,
        model,
        at -> !(data.cell(at) instanceof Cell.Entry),
        algebra.zeros(data.dtype(), data.shape()),
        matrix -> matrix);
  }

  private Numbers input(
      String path,
      String name,
      Numbers model,
      IntPredicate isFixed,
      Matrix example,
      UnaryOperator<Matrix> mark) {
    Matrix data = model.data();
    long fixed = IntStream.range(0, data.size()).filter(isFixed).count();
    if (fixed == data.size()) {
      return model;
    }
    Shape shape = PortList.shape(model.dims());
    Matrix input =
        algebra.node(new Op.Input(inputs.size(), name, shape, data.dtype(), Structure.DENSE));
    inputs.put(path, algebra.expr(input));
    DType dtype = data.dtype();
    exampleValues.add(
        new Values(shape, dtype, at -> dtype.encode(dtype.decode(example.cell(at).bits()))));
    Matrix whole =
        algebra.reshape(
            model.type().isInteger()
                ? Casts.of(in, input, Dims.of(shape), model.type()).data()
                : mark.apply(input),
            data.shape());
    return model.with(
        fixed == 0
            ? whole
            : algebra.table(data.shape(), dtype, at -> (isFixed.test(at) ? data : whole).cell(at)));
  }
}
