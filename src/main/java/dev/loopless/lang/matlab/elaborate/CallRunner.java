package dev.loopless.lang.matlab.elaborate;

import dev.loopless.front.flow.Activation;
import dev.loopless.front.flow.ControlFlow;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matlab.builtin.MatlabBuiltins;
import dev.loopless.lang.matlab.resolve.Binding;
import dev.loopless.lang.matlab.resolve.Reference;
import dev.loopless.lang.matlab.resolve.Routine;
import dev.loopless.lang.matlab.syntax.FunctionDefinition;
import dev.loopless.lang.matlab.syntax.Identifier;
import dev.loopless.lang.matlab.syntax.Statement;
import dev.loopless.lang.matlab.value.Alternatives;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Enumerations;
import dev.loopless.lang.matlab.value.FunctionHandle;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import dev.loopless.lang.matlab.value.Thrown;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import dev.loopless.source.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a call means for its arguments' classes, and inlines it. */
final class CallRunner implements Binding.Visitor<List<Datum>, CallRunner.Request> {
  /** A call of a name from a workspace. */
  record Request(String name, List<Datum> arguments, int outputs, Workspace from) {}

  private static final int MOST_UNSURE_NESTING = 64;

  private final Interpretation run;

  /** How many calls of each function are under way. */
  private final Map<Routine, Integer> nesting = new HashMap<>();

  private final Map<Routine, Cell> reachedHalfway = new HashMap<>();

  CallRunner(Interpretation run) {
    this.run = run;
  }

  List<Datum> call(Reference callee, List<Datum> arguments, int outputs, Workspace from) {
    Request request = new Request(callee.name(), arguments, outputs, from);
    if (!callee.methodsFirst()) {
      return callee.binding().accept(this, request);
    }
    boolean mayBeObjects =
        arguments.stream()
            .anyMatch(
                each ->
                    each instanceof Alternatives several
                        && several.values().stream().anyMatch(ObjectModel::isObject));
    return mayBeObjects
        ? run.in.splitAll(arguments, plain -> call(callee, plain, outputs, from))
        : run.objects
            .dispatch(callee.name(), arguments)
            .orElse(callee.binding())
            .accept(this, request);
  }

  /** A method of the arguments' classes, or else the built-in of that name. */
  List<Datum> method(String name, List<Datum> arguments, int outputs, Workspace from) {
    return call(new Reference(new Binding.Builtin(name), name, 0, true), arguments, outputs, from);
  }

  /** An operator. Only the built-in product takes more than two factors. */
  Datum operator(String name, List<Datum> operands, Workspace from) {
    if (name.equals("mtimes")
        && operands.size() > 2
        && !operands.stream().allMatch(Numbers.class::isInstance)) {
      return operands.stream().reduce((a, b) -> operator(name, List.of(a, b), from)).orElseThrow();
    }
    return method(name, operands, 1, from).get(0);
  }

  List<Datum> builtin(String name, List<Datum> arguments, int outputs, Workspace from) {
    return MatlabBuiltins.named(name)
        .call(run.in, new WorkspaceCaller(run, from), arguments, outputs);
  }

  List<Datum> handle(FunctionHandle handle, List<Datum> arguments, int outputs, Workspace from) {
    if (handle instanceof NamedHandle named) {
      return call(
          named.reference(), arguments, outputs, Objects.requireNonNullElse(named.home(), from));
    }
    AnonymousHandle lambda = (AnonymousHandle) handle;
    return activated(
        "an anonymous function",
        () -> {
          Workspace workspace = new Workspace(run, lambda.scope(), null, lambda.home());
          Iterator<Datum> captured = lambda.captured().iterator();
          lambda
              .scope()
              .captures()
              .forEach(variable -> workspace.capture(variable, captured.next()));
          workspace.outputs = outputs;
          bind(lambda.syntax().inputs(), lambda.hasVarargin(), arguments, workspace);
          return Items.tuple(run.expressions.list(lambda.syntax().body(), outputs, workspace));
        });
  }

  @Override
  public List<Datum> visitFunction(Binding.Function binding, Request call) {
    return inline(
        binding.routine(),
        homeOf(binding.routine(), call.from),
        call.arguments,
        call.outputs,
        workspace -> {});
  }

  /** The workspace that a function shares, if it is nested. */
  static @Nullable Workspace homeOf(Routine routine, Workspace from) {
    Routine parent = routine.parent();
    return parent == null ? null : from.of(parent.scope());
  }

  /**
   * The outputs that are asked for. If none is, it is the first, which may be unset.
   *
   * @param prepare runs between taking the arguments and the first statement
   */
  List<Datum> inline(
      Routine routine,
      @Nullable Workspace home,
      List<Datum> arguments,
      int outputs,
      Consumer<Workspace> prepare) {
    FunctionDefinition definition = routine.definition();
    if (outputs > definition.outputs().size() && !definition.hasVarargout()) {
      throw run.in.error(
          routine.name()
              + " is asked for "
              + outputs
              + (outputs == 1 ? " output" : " outputs")
              + ", but has "
              + definition.outputs().size());
    }
    List<Datum> results =
        watchingRecursion(
            routine,
            () ->
                activated(
                    routine.name(),
                    () -> {
                      Workspace workspace = new Workspace(run, routine.scope(), routine, home);
                      workspace.outputs = outputs;
                      if (!run.validation.bindDeclared(definition, arguments, workspace)) {
                        bind(definition.inputs(), definition.hasVarargin(), arguments, workspace);
                      }
                      prepare.accept(workspace);
                      run.statements.block(definition.body(), workspace);
                      return results(workspace);
                    }));
    return outputs == 0
        ? results
        : IntStream.range(0, outputs)
            .mapToObj(
                at ->
                    run.defined(
                        results.get(at),
                        () ->
                            routine.name()
                                + " does not assign its output "
                                + outputName(definition, at)))
            .toList();
  }

  /** Refuses a deep recursion whose condition for going on still changes with each call. */
  private List<Datum> watchingRecursion(Routine routine, Supplier<List<Datum>> call) {
    int depth = nesting.merge(routine, 1, Integer::sum);
    try {
      if (depth == MOST_UNSURE_NESTING / 2) {
        reachedHalfway.put(routine, run.in.flow.reachedAnd(Matrix.bool(true)).cell(0));
      } else if (depth == MOST_UNSURE_NESTING) {
        Matrix reached = run.in.flow.reachedAnd(Matrix.bool(true));
        if (!reached.cell(0).equals(reachedHalfway.get(routine))) {
          throw run.in.refusal(
              "run time decides when the recursion of "
                  + routine.name()
                  + " ends, which is supported for fewer than "
                  + MOST_UNSURE_NESTING
                  + " calls",
              List.of(reached));
        }
      }
      return call.get();
    } finally {
      nesting.put(routine, depth - 1);
    }
  }

  private static String outputName(FunctionDefinition definition, int at) {
    return at < definition.namedOutputCount()
        ? definition.outputs().get(at).text()
        : Integer.toString(at + 1);
  }

  /** Runs a body as a call of its own, which an error inside it then mentions. */
  private List<Datum> activated(String title, Supplier<Value> body) {
    ControlFlow flow = run.in.flow;
    Span site = run.in.place();
    Activation activation = flow.newCall(site);
    UnaryOperator<DiagnosticException> noted =
        refusal -> activation.depth > 2 ? refusal.noted(site, "in this call of " + title) : refusal;
    flow.activation = activation;
    try {
      return MatlabContext.unpacked(flow.inline(activation, body));
    } catch (DiagnosticException refusal) {
      throw noted.apply(refusal);
    } catch (Thrown thrown) {
      throw new Thrown(
          thrown.identifier,
          noted.apply(new DiagnosticException(thrown.diagnostic)).diagnostics().get(0),
          thrown.isDeliberate);
    } finally {
      flow.activation = activation.caller;
      run.algebra.at(site);
    }
  }

  private void bind(
      List<Identifier> inputs, boolean hasVarargin, List<Datum> arguments, Workspace workspace) {
    int named = inputs.size() - (hasVarargin ? 1 : 0);
    if (arguments.size() > named && !hasVarargin) {
      throw run.in.error(
          "there are " + arguments.size() + " arguments, but the function takes at most " + named);
    }
    workspace.inputs = arguments.size();
    IntStream.range(0, Math.min(named, arguments.size()))
        .forEach(at -> workspace.set(inputs.get(at), arguments.get(at)));
    if (hasVarargin) {
      workspace.set(
          inputs.get(named),
          arguments.size() > named
              ? Container.cells(arguments.subList(named, arguments.size()))
              : Container.cells(Dims.EMPTY, List.of()));
    }
  }

  /** What a function gives if it returns now. */
  Value results(Workspace workspace) {
    FunctionDefinition definition = Objects.requireNonNull(workspace.routine).definition();
    run.validation.checkOutputs(definition, workspace);
    int named = definition.namedOutputCount();
    List<Datum> results = new ArrayList<>();
    for (int at = 0; at < Math.max(1, workspace.outputs); at++) {
      int index = at - named;
      if (workspace.outputs == 0
          && named > 0
          && workspace.content(run.names.variable(definition.outputs().get(0)))
              instanceof Value.Conflict) {
        results.add(Opaque.UNSET);
      } else if (at < named) {
        results.add(workspace.get(definition.outputs().get(at).text()));
      } else {
        results.add(
            run.in.split(
                workspace.get("varargout"),
                rest ->
                    rest instanceof Container cells && index < cells.items().size()
                        ? cells.items().get(index)
                        : Opaque.UNSET));
      }
    }
    return Items.tuple(results);
  }

  @Override
  public List<Datum> visitConstructor(Binding.Constructor binding, Request call) {
    return List.of(run.maker.construct(binding.matlabClass(), call.arguments));
  }

  @Override
  public List<Datum> visitScript(Binding.Script binding, Request call) {
    Span site = run.in.place();
    if (!call.arguments.isEmpty() || call.outputs > 0) {
      throw run.in.error(call.name + " is a script, which has no arguments and no outputs");
    } else if (StatementRunner.within(binding.statements())
        .anyMatch(
            each ->
                each instanceof Statement.Jump jump && jump.kind() == Statement.Jump.Kind.RETURN)) {
      throw run.algebra.error(
          "a script with a return is not supported", "make " + call.name + " a function");
    }
    try {
      run.statements.block(binding.statements(), call.from);
      return List.of();
    } catch (DiagnosticException refusal) {
      throw refusal.noted(site, "in this run of " + call.name);
    }
  }

  @Override
  public List<Datum> visitBuiltin(Binding.Builtin binding, Request call) {
    return builtin(
        binding.name(),
        Enumerations.forBuiltin(run.in, binding.name(), call.arguments),
        call.outputs,
        call.from);
  }

  @Override
  public List<Datum> visitUnknown(Binding.Unknown binding, Request call) {
    boolean readsLikeVariable =
        call.arguments.isEmpty() && call.outputs > 0 && !call.name.contains(".");
    if (readsLikeVariable && !run.in.flow.failures.isSurelyReached()) {
      throw run.in.suspected(call.name + " is not defined");
    }
    List<String> candidates =
        Stream.concat(
                run.names.visibleNames(call.from.scope).stream(),
                MatlabBuiltins.names().stream().sorted())
            .toList();
    Diagnostic error =
        Diagnostic.error(
            run.in.place(),
            call.name
                + " is not a variable, a function on the path, or a built-in that loopless has");
    throw new DiagnosticException(
        Spelling.suggest(error, call.name, candidates)
            .withHelp("if " + call.name + ".m is in another folder, add that with --path"));
  }

  @Override
  public List<Datum> visitUnreadable(Binding.Unreadable binding, Request call) {
    throw new DiagnosticException(binding.errors())
        .noted(run.in.place(), "in this call of " + call.name);
  }

  @Override
  public List<Datum> visitLocal(Binding.Local binding, Request call) {
    throw new IllegalArgumentException("a variable is indexed, not called");
  }
}
