package dev.loopless.uir.rolled;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.Span;
import dev.loopless.uir.UirFunction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Counts the arithmetic of a procedure by running it on zeros. No safeguard acts. */
public final class OperationCount implements ProcedureRunner.Arithmetic {
  private final ToLongFunction<UirFunction> ofStraight;
  private final Map<UirFunction, Long> known = new HashMap<>();
  private long count;

  private OperationCount(ToLongFunction<UirFunction> ofStraight) {
    this.ofStraight = ofStraight;
  }

  public static long of(Procedure procedure, ToLongFunction<UirFunction> ofStraight) {
    OperationCount counter = new OperationCount(ofStraight);
    List<long[]> buffers =
        procedure.parameters().stream().map(area -> new long[area.size()]).toList();
    ProcedureRunner.run(procedure, buffers, counter);
    return counter.count;
  }

  @Override
  public long constant(DType dtype, long value) {
    return value;
  }

  @Override
  public long apply(ScalarOp op, DType dtype, long a, long b) {
    count++;
    return 0;
  }

  @Override
  public boolean acts(long condition) {
    return false;
  }

  @Override
  public boolean repeats(long condition, long turns, Span origin) {
    return turns == 0;
  }

  @Override
  public List<long[]> call(UirFunction straight, List<long[]> buffers) {
    count += known.computeIfAbsent(straight, ofStraight::applyAsLong);
    return buffers;
  }
}
