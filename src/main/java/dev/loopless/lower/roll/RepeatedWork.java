package dev.loopless.lower.roll;

import static java.util.Objects.requireNonNull;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.DType;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.rolled.Action;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Datum;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The function that stands for a group of equal stretches, and its calls. */
final class RepeatedWork {
  /** Which argument an entry from outside belongs to. Entries that lie together stay together. */
  private record Bundle(@Nullable Expr source, DType dtype, boolean known, boolean varies) {}

  private final List<List<Expr>> stretches;
  private final Needs needs;

  /** By argument and by its cell: the entry that each stretch has there. */
  private final List<List<List<Entry>>> arguments = new ArrayList<>();

  /** By result and by its cell: an entry of the first stretch. */
  private final List<List<Entry>> results = new ArrayList<>();

  private final Map<Expr, Integer> positions = new HashMap<>();
  private final UirFunction function;

  /**
   * Builds the function.
   *
   * @param exports for each stretch, the entries that are read after it
   * @param rank orders the entries of a matrix as they are likely to be stored
   */
  RepeatedWork(
      Kernel whole,
      Repeats.Group group,
      Needs needs,
      List<Set<Entry>> exports,
      ToIntFunction<Entry> rank,
      Function<Kernel, UirFunction> lower) {
    this.stretches = group.stretches();
    this.needs = needs;
    for (List<Expr> stretch : stretches) {
      for (int position = 0; position < stretch.size(); position++) {
        positions.put(stretch.get(position), position);
      }
    }
    Excerpt excerpt = new Excerpt(whole);
    Map<List<Entry>, Entry> inside = declareArguments(excerpt, rank);
    excerpt.copy(
        stretches.get(0),
        needs,
        (position, operand, entry) ->
            requireNonNull(inside.get(sources(position, operand, entry))));
    chooseResults(exports);
    results.forEach(excerpt::output);
    function = lower.apply(excerpt.kernel());
  }

  private List<Entry> sources(int position, int operand, int entry) {
    List<Entry> sources = new ArrayList<>();
    for (List<Expr> stretch : stretches) {
      sources.add(Needs.source(stretch.get(position).operand(operand), entry));
    }
    return sources;
  }

  /** The sources of each entry that is read from outside the stretch. */
  private Set<List<Entry>> outside() {
    List<Expr> first = stretches.get(0);
    Set<Expr> own = new HashSet<>(first);
    Set<List<Entry>> outside = new LinkedHashSet<>();
    for (int position = 0; position < first.size(); position++) {
      Expr user = first.get(position);
      for (int operand = 0; operand < user.operands().size(); operand++) {
        for (int entry : needs.reads(user, operand).stream().toArray()) {
          if (!own.contains(Needs.source(user.operand(operand), entry).matrix())) {
            outside.add(sources(position, operand, entry));
          }
        }
      }
    }
    return outside;
  }

  /** Follows the last stretch, since the first turn of a loop takes its values from elsewhere. */
  private Map<List<Entry>, Entry> declareArguments(Excerpt excerpt, ToIntFunction<Entry> rank) {
    Map<List<Entry>, Entry> inside = new HashMap<>();
    Map<Expr, List<List<Entry>>> bySource = new TreeMap<>(Comparator.comparingInt(Expr::id));
    for (List<Entry> sources : outside()) {
      Datum.Literal known = Needs.known(sources.get(0));
      if (known != null && sources.stream().allMatch(each -> known.equals(Needs.known(each)))) {
        inside.put(sources, new Entry(excerpt.constant(known), 0));
      } else {
        bySource.computeIfAbsent(last(sources).matrix(), unused -> new ArrayList<>()).add(sources);
      }
    }
    Map<Bundle, List<List<Entry>>> bundles = new LinkedHashMap<>();
    bySource.forEach(
        (source, cells) -> {
          cells.sort(Comparator.comparingInt(sources -> rank.applyAsInt(last(sources))));
          for (List<Entry> sources : cells) {
            boolean varies = !sources.get(sources.size() - 2).equals(last(sources));
            boolean known = Needs.known(last(sources)) != null;
            boolean apart =
                !known && (cells.size() >= Repeats.LARGE || source.op() instanceof Op.Input);
            Bundle bundle = new Bundle(apart ? source : null, source.dtype(), known, varies);
            bundles.computeIfAbsent(bundle, unused -> new ArrayList<>()).add(sources);
          }
        });
    bundles.forEach(
        (bundle, cells) -> {
          String name =
              bundle.source != null && bundle.source.op() instanceof Op.Input input
                  ? input.name()
                  : "in";
          Expr input = excerpt.input(name, bundle.dtype, cells.size());
          for (int cell = 0; cell < cells.size(); cell++) {
            inside.put(cells.get(cell), new Entry(input, cell));
          }
          arguments.add(cells);
        });
    return inside;
  }

  private void chooseResults(List<Set<Entry>> exports) {
    Map<Expr, BitSet> wanted = new TreeMap<>(Comparator.comparingInt(Expr::id));
    for (Set<Entry> entries : exports) {
      for (Entry entry : entries) {
        wanted.computeIfAbsent(in(0, entry).matrix(), unused -> new BitSet()).set(entry.index());
      }
    }
    Map<Bundle, List<Entry>> bundles = new LinkedHashMap<>();
    wanted.forEach(
        (matrix, entries) -> {
          Expr apart = entries.cardinality() >= Repeats.LARGE ? matrix : null;
          List<Entry> cells =
              bundles.computeIfAbsent(
                  new Bundle(apart, matrix.dtype(), false, true), unused -> new ArrayList<>());
          entries.stream().forEach(entry -> cells.add(new Entry(matrix, entry)));
        });
    results.addAll(bundles.values());
  }

  /** The entry that plays the same part in a given stretch. */
  private Entry in(int stretch, Entry entry) {
    int position = requireNonNull(positions.get(entry.matrix()));
    return new Entry(stretches.get(stretch).get(position), entry.index());
  }

  private static Entry last(List<Entry> sources) {
    return sources.get(sources.size() - 1);
  }

  /** Gathers the arguments of one stretch, and gives the call. */
  Action call(int stretch, Spots spots, Sweeps sweeps) {
    List<Datum> values = new ArrayList<>();
    for (List<List<Entry>> cells : arguments) {
      List<Entry> entries = cells.stream().map(sources -> sources.get(stretch)).toList();
      if (entries.stream().allMatch(entry -> Needs.known(entry) != null)) {
        List<Long> data =
            entries.stream().map(entry -> requireNonNull(Needs.known(entry)).value()).toList();
        values.add(Area.table(entries.get(0).matrix().dtype(), data).at(0));
      } else {
        values.add(sweeps.sideBySide(entries));
      }
    }
    for (List<Entry> cells : results) {
      values.add(spots.keepSideBySide(cells.stream().map(cell -> in(stretch, cell)).toList()));
    }
    return new Action.Call(function, values);
  }
}
