package dev.loopless.lang.matlab.elaborate;

import dev.loopless.lang.matlab.resolve.Binding;
import dev.loopless.lang.matlab.resolve.Reference;
import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.FunctionHandle;
import dev.loopless.lang.matlab.value.Grid;
import dev.loopless.lang.matlab.value.Indexing;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.Opaque;
import dev.loopless.source.Spelling;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Reads a name with the indices, arguments and fields after it. */
final class ChainReader {
  private final Interpretation run;

  ChainReader(Interpretation run) {
    this.run = run;
  }

  List<Datum> read(Expression.Access access, int outputs, Workspace workspace) {
    List<Link> links = run.expressions.links(access.steps(), workspace);
    Reference reference = run.names.reference(access);
    if (reference.binding() instanceof Binding.Local local) {
      Datum value = workspace.get(local.variable());
      Reference hidden = value == Opaque.UNSET ? run.names.hidden(access) : null;
      if (hidden == null || hidden.binding() instanceof Binding.Unknown) {
        Datum defined = run.defined(value, () -> access.head().text() + " is used without a value");
        run.listener.valued(access.head().span(), defined, run.algebra);
        return follow(defined, links, outputs, workspace);
      }
      reference = hidden;
    }
    Reference callee = reference;
    List<Link> rest = links.subList(callee.steps(), links.size());
    if (callee.binding() instanceof Binding.Constructor type
        && Link.startsWith(rest, Link.Kind.FIELD)) {
      return rest.get(0)
          .withName(
              run.in,
              name ->
                  run.objects.staticMember(
                      type.matlabClass(), name, Link.rest(rest), outputs, workspace));
    }
    return call(
        (arguments, asked) -> run.calls.call(callee, arguments, asked, workspace),
        rest,
        outputs,
        workspace);
  }

  /** Calls something with the arguments that some links may start with, and follows the rest. */
  List<Datum> call(
      BiFunction<List<Datum>, Integer, List<Datum>> callee,
      List<Link> links,
      int outputs,
      Workspace workspace) {
    boolean hasArguments = Link.startsWith(links, Link.Kind.PARENTHESES);
    List<Link> rest = hasArguments ? Link.rest(links) : links;
    return followAll(
        callee.apply(
            hasArguments ? links.get(0).values() : List.of(), rest.isEmpty() ? outputs : 1),
        rest,
        outputs,
        workspace);
  }

  List<Datum> followAll(List<Datum> values, List<Link> links, int outputs, Workspace workspace) {
    if (!links.isEmpty() && values.size() != 1) {
      throw run.in.error("an index needs one value before it, but there are " + values.size());
    }
    return links.isEmpty() ? values : follow(values.get(0), links, outputs, workspace);
  }

  List<Datum> follow(Datum value, List<Link> links, int outputs, Workspace workspace) {
    return links.isEmpty()
        ? List.of(value)
        : run.in.splitAll(
            List.of(value),
            one -> {
              Datum base = one.get(0);
              return run.objects.overloads(base, "subsref", workspace)
                  ? run.calls.method(
                      "subsref",
                      List.of(base, description(base, links, workspace)),
                      outputs,
                      workspace)
                  : withoutOverloading(base, links, outputs, workspace);
            });
  }

  /** Some links as an object's own {@code subsref} or {@code subsasgn} takes them. */
  Datum description(Datum object, List<Link> links, Workspace workspace) {
    return Link.description(
        links,
        first -> {
          List<Datum> parts = follow(object, first, 1, workspace);
          return parts.size() == 1 ? parts.get(0) : Opaque.UNSET;
        });
  }

  List<Datum> withoutOverloading(Datum base, List<Link> links, int outputs, Workspace workspace) {
    if (links.isEmpty()) {
      return List.of(base);
    }
    MatlabContext in = run.in;
    Link link = links.get(0);
    List<Link> rest = Link.rest(links);
    return switch (link.kind()) {
      case PARENTHESES ->
          base instanceof FunctionHandle handle
              ? call(
                  (arguments, asked) -> run.calls.handle(handle, arguments, asked, workspace),
                  links,
                  outputs,
                  workspace)
              : elements(
                  in.grid(base, "what is indexed"),
                  link.indices(in, base),
                  rest,
                  outputs,
                  workspace);
      case BRACES -> followAll(contents(base, link.indices(in, base)), rest, outputs, workspace);
      case FIELD ->
          link.withName(
              in,
              name ->
                  run.objects.classOf(base).isPresent()
                      ? run.objects.member((Container) base, name, rest, outputs, workspace)
                      : followAll(field(base, name), rest, outputs, workspace));
    };
  }

  private List<Datum> elements(
      Grid array, List<Datum> subscripts, List<Link> rest, int outputs, Workspace workspace) {
    List<Datum> part = List.of(Indexing.read(run.in, array, subscripts));
    return rest.isEmpty()
        ? part
        : run.in.splitAll(part, one -> withoutOverloading(one.get(0), rest, outputs, workspace));
  }

  List<Datum> contents(Datum base, List<Datum> subscripts) {
    if (!(base instanceof Container cells)
        || !(cells.kind().equals(Container.Kind.CELL)
            || cells.kind().equals(Container.Kind.STRING))) {
      throw run.in.error("braces index only cells, but this is " + base.describe());
    }
    return run.in.splitAll(
        List.of(Indexing.read(run.in, cells, subscripts)),
        part -> ((Container) part.get(0)).items());
  }

  private List<Datum> field(Datum base, String name) {
    if (!(base instanceof Container structs) || !structs.hasField(name)) {
      List<String> fields = base instanceof Container other ? other.kind().fields() : List.of();
      throw run.in.error(
          base.describe()
              + " has no field "
              + name
              + Spelling.nearest(name, fields).map(near -> ", but it has " + near).orElse(""));
    }
    return IntStream.range(0, structs.dims().count())
        .mapToObj(at -> structs.field(at, name))
        .toList();
  }
}
