package dev.loopless.lang.matlab.elaborate;

import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Grid;
import dev.loopless.lang.matlab.value.Indexing;
import dev.loopless.lang.matlab.value.Masks;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import dev.loopless.lang.matlab.value.Storing;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Assigns to a variable or a part of one. Each level is taken out, changed and put back. */
final class ChainWriter {
  /** One place on the left of a multiple assignment, which takes so many values. */
  record Destination(int count, Consumer<List<Datum>> fill) {}

  private final Interpretation run;

  ChainWriter(Interpretation run) {
    this.run = run;
  }

  /** A null value deletes elements. */
  void assign(Expression.Access target, @Nullable Datum value, Workspace workspace) {
    assign(target, run.expressions.links(target.steps(), workspace), value, workspace);
  }

  private void assign(
      Expression.Access target, List<Link> links, @Nullable Datum value, Workspace workspace) {
    run.algebra.at(target.span());
    workspace.set(
        target.head(),
        changed(
            links.isEmpty() ? Opaque.UNSET : workspace.get(target.head().text()),
            links,
            value,
            workspace));
  }

  /** {@code c{1:2}} and a field of a struct array take one value for each element. */
  Destination destination(Expression.Access target, Workspace workspace) {
    List<Link> links = run.expressions.evaluatedLinks(target.steps(), workspace);
    Destination single =
        new Destination(1, values -> assign(target, links, values.get(0), workspace));
    if (links.isEmpty() || links.get(links.size() - 1).kind() == Link.Kind.PARENTHESES) {
      return single;
    }
    MatlabContext in = run.in;
    Link last = links.get(links.size() - 1);
    List<Link> before = links.subList(0, links.size() - 1);
    Datum base = peek(workspace.get(target.head().text()), before);
    if (last.kind() == Link.Kind.BRACES && run.objects.classOf(base).isEmpty()) {
      Grid cells = asCells(base);
      List<Datum> subscripts = last.indices(run.in, cells);
      Dims block = Indexing.block(in, cells, subscripts);
      List<Link> whole =
          Stream.concat(before.stream(), Stream.of(Link.parentheses(subscripts))).toList();
      return new Destination(
          block.count(),
          values -> assign(target, whole, Container.cells(block, values), workspace));
    } else if (!(base instanceof Container structs)
        || structs.dims().isScalar()
        || structs.dims().isEmpty()) {
      return single;
    }
    Grid elements = (Grid) base;
    return new Destination(
        elements.dims().count(),
        values -> {
          Datum all = elements;
          for (int at = 0; at < values.size(); at++) {
            all =
                changed(
                    all,
                    List.of(Link.parentheses(List.of(Numbers.of(run.algebra, at + 1))), last),
                    values.get(at),
                    workspace);
          }
          assign(target, before, all, workspace);
        });
  }

  private Datum peek(Datum value, List<Link> links) {
    return links.isEmpty() ? value : peek(peek(value, links.get(0)), Link.rest(links));
  }

  /** The one part that a link leads to, or no value if an assignment would create it. */
  private Datum peek(Datum value, Link link) {
    return run.in.split(
        value,
        base -> {
          if (!(base instanceof Container container)) {
            return Opaque.UNSET;
          } else if (link.kind() == Link.Kind.FIELD) {
            return link.withName(
                    run.in,
                    name ->
                        List.of(
                            container.dims().isScalar()
                                ? ObjectModel.stored(container, name)
                                : Opaque.UNSET))
                .get(0);
          }
          List<Datum> subscripts = link.indices(run.in, base);
          return !Indexing.isInside(run.in, container, subscripts)
              ? Opaque.UNSET
              : link.kind() == Link.Kind.BRACES
                  ? only(run.reader.contents(base, subscripts))
                  : Indexing.read(run.in, container, subscripts);
        });
  }

  private Datum only(List<Datum> values) {
    if (values.size() != 1) {
      throw run.in.error("an assignment needs one place, but this index gives " + values.size());
    }
    return values.get(0);
  }

  /** What a value becomes when the part that some links lead to is assigned. */
  Datum changed(Datum old, List<Link> links, @Nullable Datum value, Workspace workspace) {
    return links.isEmpty()
        ? Objects.requireNonNull(value)
        : run.in.split(
            old,
            base ->
                run.objects.overloads(base, "subsasgn", workspace)
                    ? run.calls
                        .method(
                            "subsasgn",
                            List.of(
                                base,
                                run.reader.description(base, links, workspace),
                                value == null ? Numbers.empty(run.algebra) : value),
                            1,
                            workspace)
                        .get(0)
                    : withoutOverloading(base, links, value, workspace));
  }

  Datum withoutOverloading(
      Datum base, List<Link> links, @Nullable Datum value, Workspace workspace) {
    if (links.isEmpty()) {
      return Objects.requireNonNull(value);
    }
    Link link = links.get(0);
    List<Link> rest = Link.rest(links);
    UnaryOperator<Datum> change = part -> changed(part, rest, value, workspace);
    return switch (link.kind()) {
      case FIELD ->
          link.withName(
                  run.in,
                  name ->
                      List.of(
                          run.objects.classOf(base).isPresent()
                              ? run.objects.assign(
                                  (Container) base, name, !rest.isEmpty(), change, workspace)
                              : withField(base, name, change)))
              .get(0);
      case BRACES -> withContent(asCells(base), link, !rest.isEmpty(), change);
      case PARENTHESES ->
          withElements(
              base,
              link.indices(run.in, base == Opaque.UNSET ? Numbers.empty(run.algebra) : base),
              rest,
              value,
              workspace);
    };
  }

  private Datum withField(Datum base, String name, UnaryOperator<Datum> change) {
    Container struct =
        base == Opaque.UNSET || (base instanceof Numbers && base.dims().isEmpty())
            ? Container.struct(Map.of())
            : Container.as(Container.Sort.STRUCT, base);
    if (struct == null || struct.dims().count() > 1) {
      throw run.in.error("cannot assign the field " + name + " of " + base.describe());
    }
    Container one =
        struct.dims().isEmpty() ? struct.rearranged(run.in, Dims.SCALAR, at -> -1) : struct;
    return one.withField(run.in, 0, name, change.apply(ObjectModel.stored(one, name)));
  }

  private Grid asCells(Datum base) {
    if (base == Opaque.UNSET || (base instanceof Numbers && base.dims().isEmpty())) {
      return Container.cells(Dims.EMPTY, List.of());
    }
    Container cells = Container.as(Container.Sort.CELL, base);
    if (cells == null) {
      throw run.in.unfit(base, "what braces assign into must be cells");
    }
    return cells;
  }

  private Datum withContent(Grid cells, Link link, boolean needsOld, UnaryOperator<Datum> change) {
    return atOnePlace(
        cells,
        link.indices(run.in, cells),
        subscripts -> {
          Datum old =
              needsOld && Indexing.isInside(run.in, cells, subscripts)
                  ? only(run.reader.contents(cells, subscripts))
                  : Opaque.UNSET;
          return Storing.write(
              run.in, cells, subscripts, Container.cells(List.of(change.apply(old))));
        });
  }

  /**
   * Does some work with subscripts that select no more than one element, and lie either inside an
   * array or at a known place past it.
   */
  private Datum atOnePlace(Grid array, List<Datum> subscripts, Function<List<Datum>, Datum> work) {
    MatlabContext in = run.in;
    return in.splitAll(
            subscripts.stream().map(each -> Masks.foundIfRunTime(in, each, 2)).toList(),
            counted ->
                in.splitAll(
                    Indexing.growing(in, array, counted),
                    plain -> {
                      if (Indexing.block(in, array, plain).count() > 1) {
                        throw in.error(
                            "an assignment needs one place, but this index gives several");
                      }
                      return List.of(work.apply(plain));
                    }))
        .get(0);
  }

  private Datum withElements(
      Datum base,
      List<Datum> subscripts,
      List<Link> rest,
      @Nullable Datum value,
      Workspace workspace) {
    MatlabContext in = run.in;
    if (rest.isEmpty() && value == null) {
      return Storing.delete(
          in,
          in.grid(
              run.defined(base, () -> "there is no array to delete from"), "what is deleted from"),
          subscripts);
    } else if (rest.isEmpty()) {
      Datum element = run.maker.elementOf(base, Objects.requireNonNull(value));
      return Storing.write(in, run.maker.padded(base, element, subscripts, 1), subscripts, element);
    }
    Datum whole = run.maker.padded(base, base, subscripts, 0);
    Grid array =
        whole == Opaque.UNSET ? Numbers.empty(run.algebra) : in.grid(whole, "what is indexed");
    return atOnePlace(
        array,
        subscripts,
        place -> {
          Datum element =
              Indexing.isInside(in, array, place)
                  ? Indexing.read(in, array, place)
                  : array instanceof Container
                      ? array.rearranged(in, Dims.SCALAR, at -> -1)
                      : Opaque.UNSET;
          return Storing.write(
              in,
              whole,
              place,
              in.split(element, one -> withoutOverloading(one, rest, value, workspace)));
        });
  }
}
