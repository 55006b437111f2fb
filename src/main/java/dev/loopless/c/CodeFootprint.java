package dev.loopless.c;

import dev.loopless.c.schedule.Schedule;
import dev.loopless.c.schedule.Spills;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.UirFunction;

/**
 * An estimate of what a kernel takes once a C compiler has optimized it.
 *
 * @param spills how many values find no register and go to the stack
 */
public record CodeFootprint(long codeBytes, long stackBytes, int spills) {
  public static CodeFootprint of(UirFunction kernel) {
    Schedule schedule = Schedule.of(kernel);
    Spills spills = schedule.spills();
    long scratch = 0;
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
    long instructions = (long) schedule.order().size() + spills.stores() + spills.reloads();
    return new CodeFootprint(
        instructions * instructionBytes, spills.stackBytes() + scratch, spills.stores());
  }
}
