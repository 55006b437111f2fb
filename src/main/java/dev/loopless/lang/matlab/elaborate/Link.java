package dev.loopless.lang.matlab.elaborate;

import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Enumerations;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step of an index chain, as it is written or as {@code substruct} describes it.
 *
 * @param subscripts are evaluated once it is known what {@code end} would measure: the array that
 *     they index, or null if they are the arguments of a call. A field has its name.
 */
record Link(Kind kind, Function<@Nullable Supplier<Datum>, List<Datum>> subscripts) {
  /** With the text that {@code subsref} is given for it. */
  enum Kind {
    PARENTHESES("()"),
    BRACES("{}"),
    FIELD(".");

    private final String sign;

    Kind(String sign) {
      this.sign = sign;
    }
  }

  static Link parentheses(List<Datum> subscripts) {
    return new Link(Kind.PARENTHESES, array -> subscripts);
  }

  /** The arguments of a call, or the name of a field. */
  List<Datum> values() {
    return subscripts.apply(null);
  }

  /** The subscripts of an array. A member of an enumeration counts as its number. */
  List<Datum> indices(MatlabContext in, Datum array) {
    return subscripts.apply(() -> array).stream()
        .map(each -> Enumerations.numbered(in, each))
        .toList();
  }

  /** Does some work with the name of a field. */
  List<Datum> withName(MatlabContext in, Function<String, List<Datum>> work) {
    return in.splitAll(values(), name -> work.apply(in.text(name.get(0), "the name of a field")));
  }

  static List<Link> rest(List<Link> links) {
    return links.subList(1, links.size());
  }

  static boolean startsWith(List<Link> links, Kind kind) {
    return !links.isEmpty() && links.get(0).kind == kind;
  }

  /**
   * The struct array that {@code subsref} and {@code subsasgn} take.
   *
   * @param part what the first few links lead to. It is asked only if the next has an {@code end}.
   */
  static Datum description(List<Link> links, Function<List<Link>, Datum> part) {
    List<Datum> items = new ArrayList<>();
    List<Link> evaluated = new ArrayList<>();
    for (Link link : links) {
      List<Datum> subscripts = link.subscripts.apply(() -> part.apply(evaluated));
      evaluated.add(new Link(link.kind, array -> subscripts));
      items.add(Numbers.chars(link.kind.sign));
      items.add(link.kind == Kind.FIELD ? subscripts.get(0) : Container.cells(subscripts));
    }
    return new Container(
        Container.Kind.struct(List.of("type", "subs")), Dims.of(1, links.size()), items);
  }

  /** The inverse of {@link #description}. */
  static List<Link> described(MatlabContext in, Datum description) {
    if (!(description instanceof Container steps)
        || !steps.hasField("type")
        || !steps.hasField("subs")) {
      throw in.error("subscripts are a struct array with the fields type and subs");
    }
    List<Link> links = new ArrayList<>();
    for (int at = 0; at < steps.dims().count(); at++) {
      String sign = in.text(steps.field(at, "type"), "the type of a subscript");
      Kind kind =
          Stream.of(Kind.values())
              .filter(each -> each.sign.equals(sign))
              .findFirst()
              .orElseThrow(() -> in.error("the type of a subscript is '()', '{}' or '.'"));
      Datum given = steps.field(at, "subs");
      Container several = Container.as(Container.Sort.CELL, given);
      links.add(new Link(kind, array -> several == null ? List.of(given) : several.items()));
    }
    return links;
  }
}
