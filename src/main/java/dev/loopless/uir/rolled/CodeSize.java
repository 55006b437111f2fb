package dev.loopless.uir.rolled;

import static java.util.Objects.requireNonNull;

import dev.loopless.scalar.DType;
import dev.loopless.uir.Op;
import dev.loopless.uir.UirFunction;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Guesses at what a function and its callees take on a microcontroller. */
public final class CodeSize {
  /** Of a loop's counter, test and branch. */
  public static final int LOOP_BYTES = 10;

  private static final int INSTRUCTION_BYTES = 4;

  private CodeSize() {}

  /** The bytes of code and of tables. */
  public static long flash(UirFunction function) {
    return bytes(function, straight -> INSTRUCTION_BYTES * instructions(straight));
  }

  /** The same, given those of each straight-line function. */
  public static long bytes(UirFunction function, ToLongFunction<UirFunction> straight) {
    long bytes = 0;
    for (UirFunction each : Procedure.parts(function)) {
      Procedure procedure = each.procedure();
      bytes += procedure == null ? straight.applyAsLong(each) : new Inventory(procedure).bytes;
    }
    return bytes;
  }

  /** The arrays of the deepest chain of calls, and the frame of the straight code at its end. */
  public static long stack(UirFunction function, ToLongFunction<UirFunction> straight) {
    Map<UirFunction, Long> depths = new HashMap<>();
    for (UirFunction each : Procedure.parts(function)) {
      Procedure procedure = each.procedure();
      if (procedure == null) {
        depths.put(each, straight.applyAsLong(each));
        continue;
      }
      long bytes = 0;
      for (UirFunction callee : new Inventory(procedure).callees) {
        bytes = Math.max(bytes, requireNonNull(depths.get(callee)));
      }
      for (Area area : procedure.areas()) {
        bytes += area.kind() == Area.Kind.SCRATCH ? area.bytes() : 0;
      }
      for (Detour detour : procedure.detours()) {
        bytes += detour.output().bytes();
      }
      // Each array on the stack starts a vector.
      bytes +=
          each.target().hasVectors()
              ? (2L + procedure.detours().size()) * each.target().lanes(DType.F64) * Long.BYTES
              : 0;
      depths.put(each, bytes);
    }
    return requireNonNull(depths.get(function));
  }

  private static long instructions(UirFunction straight) {
    return straight.withCallees().stream()
        .flatMap(each -> each.graph().nodes().stream())
        .filter(
            node ->
                node.op() instanceof Op.Apply
                    || node.op() instanceof Op.Result
                    || node.op() == Op.Plain.LOAD
                    || node.op() == Op.Plain.STORE)
        .count();
  }
}
