package dev.loopless.lang.matlab.elaborate;

import dev.loopless.lang.matlab.builtin.Caller;
import dev.loopless.lang.matlab.resolve.Binding;
import dev.loopless.lang.matlab.resolve.Routine;
import dev.loopless.lang.matlab.resolve.Variable;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.FunctionHandle;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.List;

/** Shows a built-in the function that calls it. */
record WorkspaceCaller(Interpretation run, Workspace workspace) implements Caller {
  @Override
  public List<Datum> call(Datum function, List<Datum> arguments, int outputs) {
    return run.in.splitAll(
        List.of(function),
        one -> {
          Datum callee =
              one.get(0) instanceof FunctionHandle
                  ? one.get(0)
                  : handle(run.in.text(one.get(0), "the name of a function"));
          return run.reader.follow(
              callee, List.of(Link.parentheses(arguments)), outputs, workspace);
        });
  }

  @Override
  public FunctionHandle handle(String text) {
    if (!text.strip().startsWith("@")) {
      return NamedHandle.of(run.names.lookup(text, workspace.scope), workspace);
    }
    Span place = run.in.place();
    List<Datum> values =
        run.evaluate(run.names.expressions(new SourceFile("text at " + place.fileAndLine(), text)));
    run.algebra.at(place);
    if (values.size() == 1 && values.get(0) instanceof FunctionHandle handle) {
      return handle;
    }
    throw run.in.error("'" + text + "' is no function");
  }

  @Override
  public int existence(String name) {
    Binding binding = run.names.lookup(name, workspace.scope).binding();
    return binding instanceof Binding.Unknown
        ? 0
        : binding instanceof Binding.Builtin ? 5 : binding instanceof Binding.Constructor ? 8 : 2;
  }

  @Override
  public String name() {
    return workspace.function().map(Routine::name).orElse("");
  }

  @Override
  public int inputs() {
    return workspace.inputs;
  }

  @Override
  public int outputs() {
    return workspace.outputs;
  }

  @Override
  public List<String> variables() {
    return workspace.scope.variables().stream().map(Variable::name).toList();
  }

  @Override
  public Datum variable(String name) {
    return workspace.get(name);
  }

  @Override
  public void assign(String name, Datum value) {
    workspace.scope.variable(name).ifPresent(variable -> workspace.set(variable, value));
  }

  @Override
  public List<String> lineage(Datum object) {
    return run.objects.ancestry(object);
  }

  @Override
  public List<String> properties(Datum object) {
    return run.objects.propertyNames(object);
  }

  @Override
  public Datum copy(Container object) {
    return run.maker.copy(object);
  }

  @Override
  public boolean hasMethod(Datum object, String name) {
    return run.objects.method(object, name).isPresent();
  }

  @Override
  public List<Datum> index(Datum array, Datum subscripts, int outputs) {
    return run.reader.withoutOverloading(
        array, Link.described(run.in, subscripts), outputs, workspace);
  }

  @Override
  public Datum assignInto(Datum array, Datum subscripts, Datum value) {
    return run.writer.withoutOverloading(
        array, Link.described(run.in, subscripts), value, workspace);
  }
}
