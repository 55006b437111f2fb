package dev.loopless.lower.roll;

import static java.util.Objects.requireNonNull;

import dev.loopless.abi.Signature;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.uir.rolled.Action;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Detour;
import dev.loopless.uir.rolled.Spot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Fills a function's outputs. A loop writes straight into one where it can, and the rest is copied
 * at the end. A caller may pass one array as an input and as an output of its size, so no cell of
 * an output is written while that cell of such an input has yet to be read.
 */
final class Outputs {
  private final Kernel kernel;
  private final Signature signature;
  private final List<Area> areas;
  private final Agenda agenda;
  private final boolean inPlace;
  private final Set<Spot> written = new HashSet<>();

  /** For each source, the cells that show each of its entries in the first output that has any. */
  private final Map<Expr, Map<Integer, List<Spot>>> shownAt = new HashMap<>();

  /** The areas are those of all parameters. Only the kernel itself can be called in place. */
  Outputs(Kernel kernel, Signature signature, List<Area> areas, Agenda agenda, boolean inPlace) {
    this.kernel = kernel;
    this.signature = signature;
    this.areas = areas;
    this.agenda = agenda;
    this.inPlace = inPlace;
    Map<Expr, Integer> homes = new HashMap<>();
    for (int slot = kernel.inputs().size(); slot < areas.size(); slot++) {
      Expr result = result(slot);
      for (int entry : Needs.present(result).stream().toArray()) {
        Entry source = Needs.source(result, entry);
        if (cell(slot, entry) >= 0 && homes.merge(source.matrix(), slot, Math::min) == slot) {
          shownAt
              .computeIfAbsent(source.matrix(), unused -> new HashMap<>())
              .computeIfAbsent(source.index(), unused -> new ArrayList<>())
              .add(new Spot(areas.get(slot), cell(slot, entry)));
        }
      }
    }
  }

  /**
   * The cells of an output that each entry of a matrix may be stored in as a task computes it: one
   * for each, or two for each. Null if there is no such output, or the call may yet fail.
   */
  @Nullable IntFunction<List<Spot>> claim(Expr matrix, Map<Integer, EntryPlan> plans, int task) {
    IntFunction<List<Spot>> targets = cellsFor(matrix, plans.keySet());
    if (targets == null) {
      return null;
    }
    Area output = targets.apply(plans.keySet().iterator().next()).get(0).area();
    for (int slot : rivals(output)) {
      int lastRead = agenda.lastRead(kernel.inputs().get(slot).value());
      if (lastRead > task
          || !plans.entrySet().stream()
              .allMatch(
                  each ->
                      each.getValue()
                          .readsAtMost(
                              areas.get(slot), targets.apply(each.getKey()).get(0).offset()))) {
        return null;
      }
    }
    plans.keySet().forEach(entry -> written.addAll(targets.apply(entry)));
    return targets;
  }

  /**
   * The same for blocks, which take a {@linkplain #detours detour} where a call in place needs one.
   * They would each need code of their own to fill a packed output.
   */
  @Nullable IntFunction<List<Spot>> claim(Expr matrix, BitSet entries) {
    IntFunction<List<Spot>> targets = cellsFor(matrix, entries.stream().boxed().toList());
    if (targets == null) {
      return null;
    }
    int slot = areas.indexOf(targets.apply(entries.nextSetBit(0)).get(0).area());
    if (areas.get(slot).size() < result(slot).shape().size()) {
      return null;
    }
    entries.stream().forEach(entry -> written.addAll(targets.apply(entry)));
    return targets;
  }

  private @Nullable IntFunction<List<Spot>> cellsFor(Expr matrix, Collection<Integer> entries) {
    Map<Integer, List<Spot>> shown = shownAt.get(matrix);
    if (shown == null || signature.canFail() || !shown.keySet().containsAll(entries)) {
      return null;
    }
    boolean twice =
        2 * shown.values().stream().filter(all -> all.size() > 1).count() > shown.size();
    return entry -> {
      // Of two mirror images, the upper comes later, and is the one that is computed.
      List<Spot> all = requireNonNull(shown.get(entry));
      Spot last = all.get(all.size() - 1);
      return twice ? List.of(last, all.get(0)) : List.of(last);
    };
  }

  /** The outputs that some statements touch while an input that may be the same array is live. */
  List<Detour> detours(List<Action> body) {
    Map<Area, Integer> first = new HashMap<>();
    Map<Area, Integer> last = new HashMap<>();
    for (int index = 0; index < body.size(); index++) {
      int now = index;
      body.get(index)
          .forEachCell(
              cell -> {
                first.putIfAbsent(cell.area(), now);
                last.put(cell.area(), now);
              });
    }
    List<Detour> detours = new ArrayList<>();
    for (int slot = kernel.inputs().size(); slot < areas.size(); slot++) {
      Area output = areas.get(slot);
      List<Area> live =
          IntStream.of(rivals(output))
              .mapToObj(areas::get)
              .filter(
                  input -> last.getOrDefault(input, -1) >= first.getOrDefault(output, body.size()))
              .toList();
      if (!live.isEmpty() && signature.parameters().get(slot).role() == Role.OUTPUT) {
        detours.add(new Detour(output, live));
      }
    }
    return detours;
  }

  /**
   * Copies what no loop has stored.
   *
   * @param saves whether entries of inputs that would be lost are first put aside
   */
  void finish(Spots spots, Sweeps sweeps, List<Action> out, boolean saves) {
    if (signature.canFail()) {
      int slot = areas.size() - 1;
      Spot status = new Spot(areas.get(slot), 0);
      sweeps.copy(result(slot), missing(slot), at -> status);
      written.add(status);
      out.add(new Action.Exit(status.cell()));
    }
    for (int slot = kernel.inputs().size(); saves && slot < areas.size(); slot++) {
      Expr result = result(slot);
      int own = slot;
      BitSet missing = missing(slot);
      BitSet endangered =
          Needs.entries(
              result.shape(),
              at ->
                  missing.get(at)
                      && result.pattern().has(at)
                      && isEndangered(spots.of(result, at), own, at));
      if (!endangered.isEmpty()) {
        IntFunction<Spot> aside = Spots.fresh(result, endangered);
        sweeps.copy(result, endangered, aside);
        endangered.stream().forEach(at -> spots.put(result, at, aside.apply(at)));
      }
    }
    for (int slot = kernel.inputs().size(); slot < areas.size(); slot++) {
      int own = slot;
      sweeps.copy(result(slot), missing(slot), at -> new Spot(areas.get(own), cell(own, at)));
    }
  }

  private boolean isEndangered(Spot spot, int slot, int entry) {
    for (int output = kernel.inputs().size(); output <= slot; output++) {
      if ((output < slot || spot.offset() != cell(slot, entry))
          && mayOverlap(spot.area(), areas.get(output))) {
        return true;
      }
    }
    return false;
  }

  private BitSet missing(int slot) {
    return Needs.entries(
        result(slot).shape(),
        at -> cell(slot, at) >= 0 && !written.contains(new Spot(areas.get(slot), cell(slot, at))));
  }

  /** The inputs that may be the same array as an output. */
  private int[] rivals(Area output) {
    return IntStream.range(0, kernel.inputs().size())
        .filter(slot -> mayOverlap(areas.get(slot), output))
        .toArray();
  }

  private boolean mayOverlap(Area input, Area output) {
    return inPlace
        && input.dtype() == output.dtype()
        && input.size() == output.size()
        && areas.subList(0, kernel.inputs().size()).contains(input)
        && signature.parameters().get(areas.indexOf(input)).role() == Role.INPUT;
  }

  private Expr result(int slot) {
    return kernel.results().get(slot - kernel.inputs().size());
  }

  private int cell(int slot, int entry) {
    return signature.parameters().get(slot).cell(entry);
  }
}
