package dev.loopless.uir.rolled;

import static java.util.Objects.requireNonNull;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.Cancellation;
import dev.loopless.source.Span;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.uir.rolled.Datum.Cell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs one call of a {@link Procedure}, on whatever numbers an {@link Arithmetic} has. */
public final class ProcedureRunner implements Action.Visitor, Datum.Visitor<Long> {
  /** What numbers mean. Offsets must stand for themselves. */
  public interface Arithmetic {
    long constant(DType dtype, long value);

    /** The second operand of a unary operation is 0. */
    long apply(ScalarOp op, DType dtype, long a, long b);

    /** Whether a safeguard with this condition acts. */
    boolean acts(long condition);

    /** Whether a run-time loop with this condition goes on, after so many turns. */
    boolean repeats(long condition, long turns, Span origin);

    /** The last contents of a straight-line function's parameters, from their first. */
    List<long[]> call(UirFunction straight, List<long[]> buffers);

    /** What a cell of the stack holds before it is written. */
    default long unwritten() {
      return 0;
    }

    default void wrote(long[] memory, int cell) {}
  }

  /** Where an area starts. */
  private static final class Pointer {
    final long[] memory;
    final int start;

    Pointer(long[] memory, int start) {
      this.memory = memory;
      this.start = start;
    }
  }

  private final Arithmetic arithmetic;
  private final Map<Area, Pointer> pointers = new HashMap<>();

  /** The tables of the whole run, which all calls share. */
  private final Map<Area, Pointer> tables;

  private final Map<UirFunction, List<BitSet>> storedCells = new HashMap<>();

  private final int[] counters = new int[Counter.values().length];

  private ProcedureRunner(Arithmetic arithmetic, Map<Area, Pointer> tables) {
    this.arithmetic = arithmetic;
    this.tables = tables;
  }

  /** Changes the buffers, of which there is one for each parameter. */
  public static void run(Procedure procedure, List<long[]> buffers, Arithmetic arithmetic) {
    List<Pointer> arguments = buffers.stream().map(buffer -> new Pointer(buffer, 0)).toList();
    new ProcedureRunner(arithmetic, new HashMap<>()).enter(procedure, arguments);
  }

  private void enter(Procedure procedure, List<Pointer> arguments) {
    for (int slot = 0; slot < arguments.size(); slot++) {
      pointers.put(procedure.parameters().get(slot), arguments.get(slot));
    }
    // To the body, a detour means that these inputs keep their numbers whatever it stores.
    for (Detour detour : procedure.detours()) {
      for (Area input : detour.inputs()) {
        pointers.put(input, new Pointer(start(input).memory.clone(), start(input).start));
      }
    }
    for (Area area : procedure.areas()) {
      if (area.kind() == Area.Kind.TABLE) {
        pointers.put(area, tables.computeIfAbsent(area, this::fresh));
      } else if (area.kind() != Area.Kind.PARAMETER) {
        pointers.put(area, fresh(area));
      }
    }
    all(procedure.body());
  }

  private Pointer fresh(Area area) {
    long[] memory = new long[area.size()];
    Arrays.fill(memory, arithmetic.unwritten());
    for (int cell = 0; cell < area.data().size(); cell++) {
      memory[cell] = arithmetic.constant(area.dtype(), area.data().get(cell));
    }
    return new Pointer(memory, 0);
  }

  private void all(List<Action> actions) {
    for (Action action : actions) {
      action.accept(this);
    }
  }

  private Pointer start(Area area) {
    return requireNonNull(pointers.get(area));
  }

  private Pointer pointer(Cell cell) {
    Pointer area = start(cell.area());
    return new Pointer(area.memory, area.start + number(cell.offset()));
  }

  private void write(long[] memory, int cell, long value) {
    memory[cell] = value;
    arithmetic.wrote(memory, cell);
  }

  private int number(Offset offset) {
    int total = offset.constant();
    for (int index = 0; index < offset.multiples().size(); index++) {
      Offset.Multiple multiple = offset.multiples().get(index);
      total += multiple.scale() * multiple.of().accept(this).intValue();
    }
    return total;
  }

  @SuppressWarnings("EnumOrdinal") // Only an index into the counters.
  private static int slot(Counter counter) {
    return counter.ordinal();
  }

  @Override
  public void assign(Action.Assign assign) {
    Pointer target = pointer(assign.target());
    write(target.memory, target.start, assign.value().accept(this));
  }

  @Override
  public void loop(Action.Loop loop) {
    Cancellation.check();
    for (int count = number(loop.from()), end = number(loop.to()); count < end; count++) {
      counters[slot(loop.counter())] = count;
      all(loop.body());
    }
  }

  @Override
  public void dot(Action.Dot dot) {
    int from = number(dot.from());
    int to = number(dot.to());
    DType dtype = dot.sum().dtype();
    ScalarOp op = dot.subtracts() ? ScalarOp.SUB : ScalarOp.ADD;
    long[] left = factors(dot.left(), from, to);
    long[] right = factors(dot.right(), from, to);
    long total = cell(dot.sum());
    for (int term = 0; term < left.length; term++) {
      long product = arithmetic.apply(ScalarOp.MUL, dtype, left[term], right[term]);
      total = arithmetic.apply(op, dtype, total, product);
    }
    start(dot.sum().area()).memory[0] = total;
  }

  /** Most of a run is spent here, so an offset that only strides is not worked out each time. */
  private long[] factors(Cell cell, int from, int to) {
    long[] factors = new long[Math.max(0, to - from)];
    int stride = 0;
    boolean strides = true;
    for (Offset.Multiple multiple : cell.offset().multiples()) {
      stride += multiple.of() == Counter.TERM ? multiple.scale() : 0;
      strides &= multiple.of() instanceof Counter;
    }
    Pointer area = start(cell.area());
    int at = 0;
    for (int term = 0; term < factors.length; term++) {
      counters[slot(Counter.TERM)] = from + term;
      at = strides && term > 0 ? at + stride : area.start + number(cell.offset());
      factors[term] = area.memory[at];
    }
    return factors;
  }

  @Override
  public void safeguard(Action.Safeguard safeguard) {
    if (arithmetic.acts(safeguard.condition().accept(this))) {
      all(safeguard.body());
    }
  }

  @Override
  public void call(Action.Call call) {
    List<BufferParameter> parameters = call.callee().parameters();
    List<Pointer> arguments = new ArrayList<>();
    for (Datum argument : call.arguments()) {
      arguments.add(
          parameters.get(arguments.size()).role() == Role.VALUE
              ? new Pointer(new long[] {argument.accept(this)}, 0)
              : pointer((Cell) argument));
    }
    Procedure procedure = call.callee().procedure();
    if (procedure != null) {
      new ProcedureRunner(arithmetic, tables).enter(procedure, arguments);
      return;
    }
    List<long[]> before = new ArrayList<>();
    for (Pointer argument : arguments) {
      long[] buffer = new long[parameters.get(before.size()).buffer().type().size()];
      System.arraycopy(argument.memory, argument.start, buffer, 0, buffer.length);
      before.add(buffer);
    }
    List<long[]> after = arithmetic.call(call.callee(), before);
    List<BitSet> stored = storedCells.computeIfAbsent(call.callee(), ProcedureRunner::storedCells);
    for (int slot = 0; slot < arguments.size(); slot++) {
      Pointer output = arguments.get(slot);
      long[] cells = after.get(slot);
      stored.get(slot).stream().forEach(at -> write(output.memory, output.start + at, cells[at]));
    }
  }

  /** Of each parameter. A block of a matrix leaves the cells between its columns alone. */
  private static List<BitSet> storedCells(UirFunction straight) {
    List<BitSet> all = new ArrayList<>();
    for (Node last : straight.results()) {
      BitSet cells = new BitSet();
      for (Node version = last; version.op() == Op.Plain.AFTER; version = version.operand(0)) {
        Node view = version.operand(1).operand(0);
        int start = (int) view.operand(1).value();
        cells.set(start, start + view.type().count());
      }
      all.add(cells);
    }
    return all;
  }

  @Override
  public void repeat(Action.Repeat repeat) {
    for (long turns = 0;
        arithmetic.repeats(cell(repeat.condition()), turns, repeat.origin());
        turns++) {
      Cancellation.check();
      call(repeat.turn());
    }
  }

  @Override
  public void exit(Action.Exit exit) {}

  @Override
  public Long counter(Counter counter) {
    return (long) counters[slot(counter)];
  }

  @Override
  public Long offset(Offset offset) {
    return (long) number(offset);
  }

  @Override
  public Long cell(Cell cell) {
    Pointer area = start(cell.area());
    return area.memory[area.start + number(cell.offset())];
  }

  @Override
  public Long literal(Datum.Literal literal) {
    return arithmetic.constant(literal.dtype(), literal.value());
  }

  @Override
  public Long apply(Datum.Apply apply) {
    List<Datum> operands = apply.operands();
    long a = operands.get(0).accept(this);
    long b = operands.size() > 1 ? operands.get(1).accept(this) : 0;
    return arithmetic.apply(apply.op(), operands.get(0).dtype(), a, b);
  }
}
