package dev.loopless.lower.block;

import static java.util.Objects.requireNonNull;

import dev.loopless.lower.block.Block.Write;
import dev.loopless.lower.pack.Machine;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Spot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions that the blocks of one kernel call. */
public final class BlockFunctions {
  /** A function with its arguments, and the first row and column that it computes. */
  public record BlockCall(UirFunction function, List<Spot> arguments, int row, int col) {}

  /** What makes a parameter of one block the same as that of another. */
  private record Slot(int index, String name, int size) {}

  private final Machine machine;
  private final Supplier<String> names;
  private final Map<Slot, Area> slots = new HashMap<>();
  private final Map<Block, UirFunction> functions = new HashMap<>();

  public BlockFunctions(Machine machine, Supplier<String> names) {
    this.machine = machine;
    this.names = names;
  }

  public Machine machine() {
    return machine;
  }

  /** The call that does some work for one cut, and stores it in each of the targets. */
  BlockCall call(Work work, Cut cut, List<Grid> targets) {
    Arguments arguments = new Arguments();
    int[] rows = cut.rows();
    int[] cols = cut.cols();
    Work own =
        work.map(
            (grid, use) ->
                arguments.pass(
                    grid.part(
                        use == Work.Use.RIGHT ? Grid.upTo(grid.shape().rows()) : rows,
                        use == Work.Use.LEFT ? Grid.upTo(grid.shape().cols()) : cols),
                    use.name().toLowerCase(Locale.ROOT)));
    List<Area> inputs = List.copyOf(arguments.parameters);
    // A mirror image moves along a row as its block moves down, so it needs a pointer of its own.
    BlockWrites all = new BlockWrites(cut, targets, machine);
    List<Write> writes = new ArrayList<>(arguments.pass(all.direct, "out"));
    writes.addAll(arguments.pass(all.rearranged, "turned"));
    List<Area> outputs = arguments.parameters.subList(inputs.size(), arguments.parameters.size());
    UirFunction function =
        functions.computeIfAbsent(
            new Block(inputs, outputs, cut.closedUp(), own, writes),
            block -> BlockEmitter.emit(block, names.get(), machine));
    return new BlockCall(function, arguments.starts, rows[0], cols[0]);
  }

  /** Each parameter points at the first cell that its part of the work touches in some array. */
  private final class Arguments {
    final List<Area> parameters = new ArrayList<>();
    final List<Spot> starts = new ArrayList<>();

    Grid pass(Grid grid, String name) {
      UnaryOperator<Spot> inside = open(grid.spots(), name);
      return Grid.of(
          grid.shape(),
          false,
          entry -> {
            Spot spot = grid.spots().get(entry);
            return spot == null ? null : inside.apply(spot);
          });
    }

    List<Write> pass(List<Write> writes, String name) {
      List<@Nullable Spot> ends = new ArrayList<>();
      for (Write write : writes) {
        ends.add(write.start());
        ends.add(new Spot(write.start().area(), write.start().offset() + write.lanes().size() - 1));
      }
      UnaryOperator<Spot> inside = open(ends, name);
      return writes.stream()
          .map(each -> new Write(inside.apply(each.start()), each.lanes()))
          .toList();
    }

    /** Adds the parameters that reach some spots, and tells where the function finds each. */
    private UnaryOperator<Spot> open(List<@Nullable Spot> spots, String name) {
      Map<Area, IntSummaryStatistics> ranges = new LinkedHashMap<>();
      for (Spot spot : spots) {
        if (spot != null && !spot.isLiteral()) {
          ranges
              .computeIfAbsent(spot.area(), area -> new IntSummaryStatistics())
              .accept(spot.offset());
        }
      }
      Map<Area, Spot> origins = new HashMap<>();
      ranges.forEach(
          (area, range) -> {
            Area parameter =
                slots.computeIfAbsent(
                    new Slot(parameters.size(), name, range.getMax() + 1 - range.getMin()),
                    slot -> Area.parameter(name, machine.floatType(), slot.size));
            parameters.add(parameter);
            starts.add(new Spot(area, range.getMin()));
            origins.put(area, new Spot(parameter, -range.getMin()));
          });
      return spot -> {
        Spot origin = spot.isLiteral() ? spot : requireNonNull(origins.get(spot.area()));
        return new Spot(origin.area(), origin.offset() + spot.offset());
      };
    }
  }
}
