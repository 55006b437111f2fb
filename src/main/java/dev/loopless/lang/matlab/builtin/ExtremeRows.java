package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;
import static dev.loopless.scalar.ScalarOp.CEIL;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.MAX;
import static dev.loopless.scalar.ScalarOp.MIN;

import dev.loopless.front.math.Formula;
import dev.loopless.front.math.Reductions;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Indexing;
import dev.loopless.lang.matlab.value.Masks;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Pointwise;
import dev.loopless.lang.matlab.value.Selected;
import dev.loopless.matrix.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Extremes, sorting and searching. */
final class ExtremeRows {
  static final List<MatlabBuiltin> ROWS =
      List.of(
          new MatlabBuiltin(
              "[m, i] = max(A, B?, dim?, options...)",
              "The greater of two arrays, or the greatest of each line and its first index. NaN is skipped. Takes `'all'`.",
              call -> extreme(call, true)),
          new MatlabBuiltin(
              "[m, i] = min(A, B?, dim?, options...)",
              "The least, likewise.",
              call -> extreme(call, false)),
          row("median(A, dim?)", "The middle of each line; NaN if any is.", ExtremeRows::median),
          row(
              "mode(A, dim?)",
              "The least of the most frequent numbers of each line.",
              call ->
                  Lines.reduced(OptionWords.of(call, 1, 2, "all"), 1)
                      .map(
                          1,
                          call.numbers(0).type(),
                          line -> {
                            Formula counts =
                                line.column(line.size(), at -> line.is(line.entry(at)).sum());
                            Formula frequent =
                                line.floats()
                                    .onlyIf(
                                        counts.is(
                                            line.of(
                                                Reductions.fold(
                                                    call.algebra(),
                                                    MAX,
                                                    counts.matrix(),
                                                    Matrix.integer(0)))));
                            return line.size() == 0
                                ? line.of(Double.NaN)
                                : best(frequent, 0, line.size(), false).value;
                          })),
          new MatlabBuiltin(
              "[least, most] = bounds(A, dim?)",
              "`min` and `max` of each line.",
              call ->
                  Stream.of(false, true)
                      .map(
                          greatest ->
                              extreme(
                                      call.with(
                                          Stream.concat(
                                                  Stream.of(
                                                      call.get(0), Numbers.empty(call.algebra())),
                                                  (call.count() == 1
                                                          ? List.of(Numbers.empty(call.algebra()))
                                                          : call.from(1))
                                                      .stream())
                                              .toList()),
                                      greatest)
                                  .get(0))
                      .toList()),
          new MatlabBuiltin(
              "[B, i] = sort(A, dim?, direction?)",
              "Each line in order, with NaN as the greatest. Equal ones keep their order. Also sorts texts.",
              ExtremeRows::sort),
          new MatlabBuiltin(
              "[B, i] = sortrows(A, columns?, direction?)",
              "The rows in order. A negative column descends.",
              ExtremeRows::sortRows),
          row("issorted(v)", "Whether a vector ascends.", ExtremeRows::isSorted),
          new MatlabBuiltin(
              "[i, j, v] = find(A, count?, direction?)",
              "Where elements are not zero. If run time decides how many, there may be at most 15.",
              ExtremeRows::find));

  private ExtremeRows() {}

  /** Whether the first of two is the extreme. It wins a tie. */
  private static Formula wins(Formula a, Formula b, boolean greatest) {
    return b.isNaN().or(greatest ? b.apply(CMPLE, a) : a.apply(CMPLE, b));
  }

  static Formula better(Formula a, Formula b, boolean greatest) {
    if (!a.matrix().dtype().isFloat()) {
      return a.apply(greatest ? MAX : MIN, b);
    }
    // Against a known number, one comparison also skips NaN.
    Formula isBeaten = greatest ? a.below(b) : b.below(a);
    return a.matrix().isConstant() && a.isNaN().any().matrix().cell(0).bits() == 0
        ? isBeaten.choose(b, a)
        : wins(a, b, greatest).choose(a, b);
  }

  /** An extreme, and where it is. */
  private record Best(Formula value, Formula index) {}

  private static Best best(Formula line, int from, int to, boolean greatest) {
    int middle = (from + to) / 2;
    if (middle == from) {
      return new Best(line.entry(from), line.of(Matrix.integer(from + 1)));
    }
    Best a = best(line, from, middle, greatest);
    Best b = best(line, middle, to, greatest);
    return new Best(
        better(a.value, b.value, greatest),
        wins(a.value, b.value, greatest).choose(a.index, b.index));
  }

  private static List<Numbers> extreme(BuiltinCall given, boolean greatest) {
    OptionWords options = OptionWords.of(given, 2, 3, "all", "omitnan");
    BuiltinCall call = options.call();
    boolean isLogical = call.numbers(0).type() == NumberClass.LOGICAL;
    if (given.count() == 2 || call.has(1)) {
      if (call.outputs() > 1 || call.count() > 2 || options.has("all")) {
        throw call.in().error(call.name() + " of two arrays has one output and no dimension");
      }
      Function<Matrix[], Matrix> function =
          EntryRows.onPair(call, (a, b) -> better(a, b, greatest));
      return List.of(
          isLogical && call.numbers(1).type() == NumberClass.LOGICAL
              ? Pointwise.map(call.in(), NumberClass.LOGICAL, call.allNumbers(), function)
              : EntryRows.whole(call, call.allNumbers(), function));
    }
    Lines lines =
        call.has(2) || options.has("all")
            ? Lines.reduced(options, 2)
            : Lines.along(call, call.numbers(0), 2);
    if (call.outputs() > 1 && lines.axes().size() > 1 && !options.has("all")) {
      throw call.unknownOption(2);
    } else if (lines.length() == 0 && lines.axes().size() > 1) {
      return Collections.nCopies(2, Numbers.empty(call.algebra()));
    }
    int length = Math.min(1, lines.length());
    List<Best> found =
        length == 0
            ? List.of()
            : lines.each().stream().map(line -> best(line, 0, line.size(), greatest)).toList();
    return List.of(
        lines.joined(
            found.stream().map(Best::value).toList(),
            length,
            isLogical
                ? NumberClass.LOGICAL
                : NumberClass.ofArithmetic(call.in(), List.of(lines.array()))),
        lines.joined(found.stream().map(Best::index).toList(), length, NumberClass.DOUBLE));
  }

  private static Numbers median(BuiltinCall call) {
    NumberClass type = call.numbers(0).type();
    return Lines.reduced(OptionWords.of(call, 1, 2, "all"), 1)
        .map(
            1,
            type == NumberClass.CHAR ? NumberClass.DOUBLE : type,
            line -> {
              int n = line.size();
              if (n == 0) {
                return line.of(Double.NaN);
              }
              Formula sorted =
                  Sorted.of(List.of(line.floats()), List.of(1), false).columns().get(0);
              Formula middle =
                  n % 2 == 1
                      ? sorted.entry(n / 2)
                      : sorted.entry(n / 2 - 1).times(0.5).plus(sorted.entry(n / 2).times(0.5));
              return middle.onlyIf(sorted.entry(n - 1).isNaN().not());
            });
  }

  private static List<? extends Datum> sort(BuiltinCall given) {
    OptionWords options = OptionWords.of(given, 1, 2, "ascend", "descend");
    BuiltinCall call = options.call();
    int direction = options.has("descend") ? -1 : 1;
    if (call.get(0) instanceof Container texts && texts.dims().isVector() && call.count() == 1) {
      List<double[]> keys = SetRows.keys(call, texts, false);
      List<Integer> order =
          IntStream.range(0, keys.size())
              .boxed()
              .sorted((a, b) -> direction * Arrays.compare(keys.get(a), keys.get(b)))
              .toList();
      return List.of(
          texts.rearranged(call.in(), texts.dims(), order::get),
          Numbers.of(call.algebra(), texts.dims(), at -> order.get(at) + 1));
    }
    Lines lines = Lines.along(call, call.numbers(0), 1);
    List<Sorted> sorted =
        lines.each().stream()
            .map(line -> Sorted.of(List.of(line), List.of(direction), call.outputs() > 1))
            .toList();
    return List.of(
        lines.joined(
            sorted.stream().map(each -> each.columns().get(0)).toList(),
            lines.length(),
            lines.array().type()),
        lines.joined(
            sorted.stream().map(Sorted::order).toList(), lines.length(), NumberClass.DOUBLE));
  }

  private static List<Numbers> sortRows(BuiltinCall given) {
    OptionWords options = OptionWords.of(given, 1, 2, "ascend", "descend");
    BuiltinCall call = options.call();
    Lines columns = new Lines(call, call.numbers(0), List.of(0));
    Dims dims = columns.array().dims();
    List<Integer> keys =
        (call.has(1) ? IntStream.of(call.integers(1)) : IntStream.rangeClosed(1, dims.cols()))
            .map(
                key ->
                    options.has("descend")
                        ? -Math.abs(key)
                        : options.has("ascend") ? Math.abs(key) : key)
            .boxed()
            .toList();
    if (!dims.isMatrix()
        || dims.cols() == 0
        || keys.stream().anyMatch(key -> key == 0 || Math.abs(key) > dims.cols())) {
      throw call.algebra().error("sortrows needs a matrix and some of its columns");
    }
    Sorted sorted = Sorted.of(columns.each(), keys, true);
    return List.of(
        columns.joined(sorted.columns(), dims.rows(), columns.array().type()),
        Numbers.of(call.algebra(), sorted.order().matrix()));
  }

  private static Numbers isSorted(BuiltinCall call) {
    Formula v = call.vector(0);
    int pairs = Math.max(0, v.size() - 1);
    return Numbers.of(
        Sorted.precedes(v.slice(1, pairs), v.slice(0, pairs)).any().not().matrix(),
        NumberClass.LOGICAL);
  }

  private static List<Datum> find(BuiltinCall given) {
    OptionWords options = OptionWords.of(given, 1, 2, "first", "last");
    BuiltinCall call = options.call();
    MatlabContext in = call.in();
    Dims whole = call.dims(0);
    Dims dims = whole.isMatrix() ? whole : Dims.of(whole.count(), 1);
    Numbers mask = Casts.to(in, call.numbers(0), NumberClass.LOGICAL).reshaped(in, dims);
    int most = call.has(1) ? call.integer(1) : Integer.MAX_VALUE;
    if (most < 1) {
      throw in.error("the count of find must be positive");
    }
    boolean isBackwards = options.has("last");
    Datum found =
        firstTrue(
            in, isBackwards ? mask.rearranged(in, dims, at -> dims.count() - 1 - at) : mask, most);
    if (!isBackwards && call.outputs() < 2) {
      return List.of(found);
    }
    return in.splitAll(
        List.of(found),
        one -> {
          Numbers positions = (Numbers) one.get(0);
          Numbers at =
              isBackwards
                  ? EntryRows.unary(
                      call,
                      positions.rearranged(
                          in, positions.dims(), k -> positions.dims().count() - 1 - k),
                      x -> x.negated().plus(dims.count() + 1))
                  : positions;
          if (call.outputs() < 2) {
            return List.of(at);
          }
          UnaryOperator<Formula> column = x -> x.over(whole.rows()).apply(CEIL);
          List<Datum> results =
              new ArrayList<>(
                  List.of(
                      EntryRows.unary(
                          call, at, x -> x.minus(column.apply(x).minus(1).times(whole.rows()))),
                      EntryRows.unary(call, at, column)));
          if (call.outputs() > 2) {
            results.add(Indexing.read(in, call.numbers(0), List.of(at)));
          }
          return results;
        });
  }

  private static Datum firstTrue(MatlabContext in, Numbers mask, int most) {
    Values known = in.algebra.known(mask.data());
    if (known == null) {
      return most < mask.dims().count()
          ? Masks.found(in, mask, most)
          : Selected.positions(in, mask);
    }
    int[] positions =
        IntStream.range(0, mask.dims().count())
            .filter(at -> known.get(at) != 0)
            .limit(most)
            .toArray();
    return Numbers.of(
        in.algebra, Masks.dimsOfFound(mask.dims(), positions.length), at -> positions[at] + 1);
  }
}
