package dev.loopless.lower.validate;

import static java.util.Objects.requireNonNull;

import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.Span;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.uir.rolled.ProcedureRunner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Checks that loops over arrays compute what a kernel's matrices do, also in place. A straight-line
 * piece has been held to its own small kernel by the {@link Validator}, so that stands for it here.
 * A register block has no such kernel, and is run.
 */
public final class RolledValidator implements ProcedureRunner.Arithmetic {
  /** What a cell holds when it must not be read. Any result that uses it comes out wrong. */
  private static final long SPOILED = Field.arbitrary(-2, 0);

  private final Map<UirFunction, Kernel> pieces;

  /** For each output, the inputs that a caller may pass the same array for. */
  private final IdentityHashMap<long[], List<long[]>> overlapping = new IdentityHashMap<>();

  private RolledValidator(Map<UirFunction, Kernel> pieces) {
    this.pieces = pieces;
  }

  /**
   * Checks one lowering.
   *
   * @param pieces the kernel that each straight-line callee was lowered from
   * @throws Miscompilation naming a result that would be wrong
   */
  public static void check(
      Kernel kernel, Signature signature, UirFunction rolled, Map<UirFunction, Kernel> pieces) {
    RolledValidator validator = new RolledValidator(pieces);
    List<long[]> arguments = new ArrayList<>();
    List<long[]> buffers = new ArrayList<>();
    for (Parameter parameter : signature.parameters()) {
      long[] cells = new long[parameter.size()];
      Arrays.fill(cells, SPOILED);
      if (buffers.size() < kernel.inputs().size()) {
        arguments.add(
            fill(cells, parameter, (Op.Input) kernel.inputs().get(buffers.size()).value().op()));
      } else {
        validator.overlapping.put(
            cells,
            IntStream.range(0, arguments.size())
                .filter(slot -> mayOverlap(signature.parameters().get(slot), parameter))
                .mapToObj(buffers::get)
                .toList());
      }
      buffers.add(cells);
    }
    List<long[]> expected = MatrixValues.of(kernel, arguments);
    ProcedureRunner.run(requireNonNull(rolled.procedure()), buffers, validator);
    for (int slot = arguments.size(); slot < buffers.size(); slot++) {
      Parameter result = signature.parameters().get(slot);
      long[] entries = expected.get(slot - arguments.size());
      for (int entry = 0; entry < entries.length; entry++) {
        if (result.cell(entry) >= 0 && buffers.get(slot)[result.cell(entry)] != entries[entry]) {
          throw new Miscompilation(
              kernel.name(), rolled.target(), result.name(), "rolling it into loops");
        }
      }
    }
  }

  /** Gives the entries of an argument, and stores them in its cells. */
  private static long[] fill(long[] cells, Parameter parameter, Op.Input input) {
    long[] entries = new long[parameter.shape().size()];
    for (int entry = 0; entry < entries.length; entry++) {
      entries[entry] = EntryCheck.argument(input, entry);
      if (parameter.cell(entry) >= 0) {
        cells[parameter.cell(entry)] = entries[entry];
      }
    }
    return entries;
  }

  private static boolean mayOverlap(Parameter input, Parameter output) {
    return input.role() == Role.INPUT
        && input.dtype() == output.dtype()
        && input.size() == output.size();
  }

  @Override
  public long constant(DType dtype, long value) {
    return Field.of(dtype, value);
  }

  @Override
  public long apply(ScalarOp op, DType dtype, long a, long b) {
    return FieldOps.apply(op, a, b, 0);
  }

  @Override
  public boolean acts(long condition) {
    return false;
  }

  @Override
  public boolean repeats(long condition, long turns, Span origin) {
    return turns < MatrixValues.TURNS;
  }

  @Override
  public List<long[]> call(UirFunction straight, List<long[]> buffers) {
    Kernel piece = pieces.get(straight);
    if (piece == null) {
      long[][] changed = buffers.toArray(long[][]::new);
      UirValues.run(straight, Map.of(), changed);
      return List.of(changed);
    }
    List<long[]> after = new ArrayList<>(buffers.subList(0, piece.inputs().size()));
    after.addAll(MatrixValues.of(piece, buffers));
    return after;
  }

  @Override
  public long unwritten() {
    return SPOILED;
  }

  @Override
  public void wrote(long[] memory, int cell) {
    for (long[] input : overlapping.getOrDefault(memory, List.of())) {
      input[cell] = SPOILED;
    }
  }
}
