package dev.loopless.c;

import dev.loopless.c.schedule.Schedule;
import dev.loopless.c.schedule.Spills;
import dev.loopless.c.schedule.Temporaries;
import dev.loopless.scalar.DType;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.rolled.CodeSize;
import java.util.HashMap;
import java.util.Map;

/**
 * An estimate of what a kernel takes once a C compiler has optimized it.
 *
 * @param stackBytes counts every value that is needed at once, since a compiler may leave fewer in
 *     registers than it could, and calls take those away. What libm takes is not counted.
 * @param spills how many values find no register and go to the stack
 */
public record CodeFootprint(long codeBytes, long stackBytes, int spills) {
  /** For the return address and saved registers. */
  private static final long FRAME_BYTES = 96;

  /** With its callees: the code of each once, and the stack of the deepest chain of calls. */
  public static CodeFootprint of(UirFunction kernel) {
    if (kernel.isRolled()) {
      return new CodeFootprint(
          kernel.target().hasVectors()
              ? CodeSize.bytes(kernel, piece -> of(piece).codeBytes)
              : CodeSize.flash(kernel),
          CodeSize.stack(kernel, piece -> of(piece).stackBytes) + FRAME_BYTES,
          0);
    }
    Map<UirFunction, Long> stacks = new HashMap<>();
    long code = 0;
    int spills = 0;
    for (UirFunction function : kernel.withCallees()) {
      CodeFootprint own = alone(function);
      code += own.codeBytes;
      spills += own.spills;
      long deepest =
          function.invocations().stream()
              .mapToLong(each -> stacks.getOrDefault(each.callee(), 0L))
              .max()
              .orElse(0);
      stacks.put(function, own.stackBytes + deepest);
    }
    return new CodeFootprint(code, stacks.getOrDefault(kernel, 0L), spills);
  }

  private static CodeFootprint alone(UirFunction kernel) {
    Schedule schedule = Schedule.of(kernel);
    Spills spills = schedule.spills();
    long scratch = schedule.flow().argumentBytes();
    for (Node node : schedule.flow().needed()) {
      if (node.op() == Plain.ALLOC) {
        scratch += node.type().bytes();
      }
    }
    int instructionBytes =
        switch (kernel.target()) {
          case NEON -> 4;
          case PORTABLE, AVX2 -> 6;
          case AVX512 -> 7;
          case CUDA -> 16;
        };
    long alignment =
        kernel.target().hasVectors() ? 2L * kernel.target().lanes(DType.F64) * Long.BYTES : 0;
    long live = new Temporaries(schedule.statements(), schedule.flow()).mostLiveBytes();
    long instructions = (long) schedule.order().size() + spills.stores() + spills.reloads();
    return new CodeFootprint(
        instructions * instructionBytes,
        FRAME_BYTES + alignment + (long) Long.BYTES * kernel.parameters().size() + live + scratch,
        spills.stores());
  }
}
