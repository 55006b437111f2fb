package dev.loopless.lang.matlab.builtin;

import dev.loopless.front.math.Formula;
import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Grid;
import dev.loopless.lang.matlab.value.Joining;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.matrix.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sets of numbers, of rows and of texts. NaN equals nothing. */
final class SetRows {
  private static final String OF_KNOWN =
      " Its arguments must be known. Takes `'rows'` and `'stable'`.";

  static final List<MatlabBuiltin> ROWS =
      List.of(
          new MatlabBuiltin(
              "[found, where] = ismember(A, S, rows?)",
              "Whether each element or row is in a set, and its first place there.",
              SetRows::isMember),
          new MatlabBuiltin(
              "[C, ia, ic] = unique(A, options...)",
              "The distinct elements, in order." + OF_KNOWN,
              call -> combined(call, 1)),
          new MatlabBuiltin(
              "[C, ia, ib] = union(A, B, options...)",
              "Those of either." + OF_KNOWN,
              call -> combined(call, 2)),
          new MatlabBuiltin(
              "[C, ia, ib] = intersect(A, B, options...)",
              "Those of both." + OF_KNOWN,
              call -> combined(call, 2)),
          new MatlabBuiltin(
              "[C, ia] = setdiff(A, B, options...)",
              "Those of `A` alone." + OF_KNOWN,
              call -> combined(call, 2)));

  private SetRows() {}

  /** What each element or row is compared by: its numbers, or the codes of its text. */
  static List<double[]> keys(BuiltinCall call, Grid array, boolean byRows) {
    if (array instanceof Container texts) {
      return texts.items().stream()
          .map(
              item ->
                  call.in()
                      .text(item, "each item for " + call.name())
                      .chars()
                      .asDoubleStream()
                      .toArray())
          .toList();
    }
    Values known = call.in().known((Numbers) array, "an argument of " + call.name());
    int count = byRows ? array.dims().rows() : array.dims().count();
    return IntStream.range(0, count)
        .mapToObj(
            at ->
                IntStream.range(0, byRows ? array.dims().cols() : 1)
                    .mapToDouble(col -> known.number(at + col * count) + 0)
                    .toArray())
        .toList();
  }

  /** Where each key first is. One with a NaN is nowhere. */
  private static Map<double[], Integer> places(List<double[]> keys) {
    Map<double[], Integer> places = new TreeMap<>(Arrays::compare);
    IntStream.range(0, keys.size())
        .filter(at -> DoubleStream.of(keys.get(at)).noneMatch(Double::isNaN))
        .forEach(at -> places.putIfAbsent(keys.get(at), at));
    return places;
  }

  /** Beside cells or strings, a text is one element. */
  private static Grid set(BuiltinCall call, int index) {
    boolean hasTexts = call.arguments().stream().anyMatch(Container.class::isInstance);
    Grid given = call.grid(index);
    return !hasTexts || given instanceof Container
        ? given
        : Container.cells(Numbers.isBlank(given) ? List.of() : List.of(given));
  }

  private static List<Numbers> isMember(BuiltinCall given) {
    OptionWords options = OptionWords.of(given, 2, 2, "rows");
    BuiltinCall call = options.call();
    boolean byRows = options.has("rows");
    Grid a = set(call, 0);
    Grid set = set(call, 1);
    requireLikeRows(call, byRows);
    Dims dims = byRows ? Dims.of(a.dims().rows(), 1) : a.dims();
    Numbers where;
    if (a instanceof Numbers x
        && set instanceof Numbers members
        && (call.algebra().known(x.data()) == null
            || call.algebra().known(members.data()) == null)) {
      // An axis past the matrices makes each element a line.
      List<Formula> candidates =
          new Lines(call, members, List.of(byRows ? 1 : members.dims().rank())).each();
      where =
          new Lines(call, x, List.of(byRows ? 1 : x.dims().rank()))
              .map(
                  1,
                  NumberClass.DOUBLE,
                  item -> {
                    Formula place = item.of(0);
                    for (int at = candidates.size(); at > 0; at--) {
                      place =
                          item.floats()
                              .is(candidates.get(at - 1).floats())
                              .all()
                              .choose(item.of(at), place);
                    }
                    return place;
                  });
    } else {
      List<double[]> keys = keys(call, a, byRows);
      Map<double[], Integer> places = places(keys(call, set, byRows));
      where = Numbers.of(call.algebra(), dims, at -> places.getOrDefault(keys.get(at), -1) + 1);
    }
    return List.of(Casts.to(call.in(), where, NumberClass.LOGICAL), where);
  }

  private static void requireLikeRows(BuiltinCall call, boolean byRows) {
    if (byRows
        && call.arguments().stream()
            .anyMatch(
                each ->
                    !(each instanceof Numbers)
                        || !each.dims().isMatrix()
                        || each.dims().cols() != call.get(0).dims().cols())) {
      throw call.algebra()
          .error(call.name() + " with 'rows' needs matrices of numbers with equally many columns");
    }
  }

  /** Picks from the elements or rows of all the sets, one after another. */
  private static List<Datum> combined(BuiltinCall given, int sets) {
    OptionWords options = OptionWords.of(given, sets, sets, "rows", "stable", "sorted");
    BuiltinCall call = options.call();
    MatlabContext in = call.in();
    boolean byRows = options.has("rows");
    requireLikeRows(call, byRows);
    List<Grid> parts = IntStream.range(0, sets).mapToObj(at -> set(call, at)).toList();
    Grid all =
        (Grid)
            Joining.along(
                in,
                0,
                parts.stream()
                    .<Datum>map(
                        part -> byRows ? part : part.reshaped(in, Dims.of(part.dims().count(), 1)))
                    .toList());
    List<double[]> keys = keys(call, all, byRows);
    int first = byRows ? parts.get(0).dims().rows() : parts.get(0).dims().count();
    Map<double[], Integer> firsts = places(keys);
    Map<double[], Integer> inSecond = places(keys.subList(first, keys.size()));
    IntPredicate belongs =
        switch (call.name()) {
          case "intersect" -> at -> at < first && inSecond.containsKey(keys.get(at));
          case "setdiff" -> at -> at < first && !inSecond.containsKey(keys.get(at));
          default -> at -> true;
        };
    List<Integer> kept =
        IntStream.range(0, keys.size())
            .filter(at -> firsts.getOrDefault(keys.get(at), at) == at)
            .filter(belongs)
            .boxed()
            .sorted((a, b) -> options.has("stable") ? 0 : Arrays.compare(keys.get(a), keys.get(b)))
            .toList();
    int n = kept.size();
    boolean isRow =
        parts.stream()
            .limit(call.name().equals("setdiff") ? 1 : sets)
            .allMatch(part -> part.dims().isRow());
    Dims dims =
        byRows
            ? Dims.of(n, all.dims().cols())
            : parts.stream().allMatch(part -> part.dims().equals(Dims.EMPTY))
                ? Dims.EMPTY
                : isRow ? Dims.of(1, n) : Dims.of(n, 1);
    Map<Integer, Integer> ranks =
        IntStream.range(0, n).boxed().collect(Collectors.toMap(kept::get, at -> at));
    Stream<Integer> third =
        switch (call.name()) {
          case "unique" ->
              IntStream.range(0, first)
                  .mapToObj(at -> ranks.get(firsts.getOrDefault(keys.get(at), at)));
          case "intersect" -> kept.stream().map(at -> inSecond.get(keys.get(at)));
          default -> kept.stream().filter(at -> at >= first).map(at -> at - first);
        };
    return List.of(
        all.rearranged(in, dims, at -> kept.get(at % n) + at / n * keys.size()),
        indices(call, kept.stream().filter(at -> at < first).toList()),
        indices(call, third.toList()));
  }

  private static Numbers indices(BuiltinCall call, List<Integer> positions) {
    return Numbers.of(call.algebra(), Dims.of(positions.size(), 1), at -> positions.get(at) + 1);
  }
}
