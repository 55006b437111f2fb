package dev.loopless.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.scalar.DType;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.NodeException;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.verify.CCompiler;
import dev.loopless.verify.Call;
import dev.loopless.verify.Harness;
import dev.loopless.verify.ScratchFolder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Holds compiled C against the interpreter, bit for bit, on awkward values. */
final class Agreement {
  private static final double[] FLOATS = {
    0.0,
    -0.0,
    1,
    -1,
    0.5,
    -2.5,
    3.5,
    0.1,
    1e-40,
    1e-310,
    1e30,
    0x1p31,
    -0x1p31,
    0x1p63,
    -0x1p63,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY
  };
  private static final long[] INTEGERS = {
    0,
    1,
    -1,
    2,
    3,
    -7,
    31,
    32,
    63,
    64,
    Integer.MIN_VALUE,
    Integer.MAX_VALUE,
    Long.MIN_VALUE,
    Long.MAX_VALUE
  };

  private Agreement() {}

  /** Fails on any warning, and traps on any undefined behaviour. */
  static CCompiler strict(CCompiler compiler) {
    return compiler.with(CCompiler.WARNINGS).with(CCompiler.TRAP_UNDEFINED).with("-Werror");
  }

  static List<Call> randomCalls(List<UirFunction> kernels, int each) {
    Random random = new Random(1);
    List<Call> calls = new ArrayList<>();
    for (UirFunction kernel : kernels) {
      for (int i = 0; i < each; i++) {
        List<long[]> buffers = new ArrayList<>();
        for (BufferParameter parameter : kernel.parameters()) {
          long[] cells = new long[parameter.buffer().type().size()];
          Arrays.setAll(cells, k -> sample(parameter.buffer().dtype(), random));
          buffers.add(cells);
        }
        Call call = Call.of(kernel, buffers);
        calls.add(i % 2 == 0 ? call : call.withUnalignedArrays());
      }
    }
    return calls;
  }

  /** Where the interpreter reports a run-time error, C only has to survive. */
  static void check(CCompiler compiler, List<Call> calls) {
    List<UirFunction> kernels = calls.stream().map(Call::kernel).distinct().toList();
    List<List<long[]>> results;
    try (ScratchFolder workspace = new ScratchFolder()) {
      CCompiler exact = compiler.exactFor(kernels.get(0).target());
      results =
          Harness.build(workspace, exact, CRenderer.render(kernels), kernels)
              .run(calls, Duration.ofMinutes(2));
    }
    List<UirFunction> uncompared = new ArrayList<>(kernels);
    for (int i = 0; i < calls.size(); i++) {
      if (compare(calls.get(i), results.get(i))) {
        uncompared.remove(calls.get(i).kernel());
      }
    }
    assertThat(uncompared).extracting(UirFunction::name).as("kernels that always fail").isEmpty();
  }

  private static boolean compare(Call call, List<long[]> actual) {
    List<long[]> expected;
    try {
      expected = Interpreter.run(call.kernel(), call.buffers());
    } catch (NodeException runTimeError) {
      return false;
    }
    compare(call, actual, expected);
    return true;
  }

  /** Any NaN stands for any other. An input that was overwritten in place is not compared. */
  static void compare(Call call, List<long[]> actual, List<long[]> expected) {
    for (int slot = 0; slot < actual.size(); slot++) {
      DType dtype = call.kernel().parameters().get(slot).buffer().dtype();
      long[] got = oneNan(dtype, actual.get(slot));
      long[] wanted = oneNan(dtype, expected.get(slot));
      if (!call.inPlace().containsValue(slot) && !Arrays.equals(got, wanted)) {
        assertThat(got)
            .as(
                "slot %s of %s on %s",
                slot, call.kernel().name(), Arrays.deepToString(call.buffers().toArray()))
            .isEqualTo(wanted);
      }
    }
  }

  private static long[] oneNan(DType dtype, long[] cells) {
    return Arrays.stream(cells)
        .map(cell -> dtype.isFloat() ? Double.doubleToLongBits(dtype.decode(cell)) : cell)
        .toArray();
  }

  private static long sample(DType dtype, Random random) {
    boolean awkward = random.nextBoolean();
    if (dtype.isFloat()) {
      return dtype.encode(
          awkward ? FLOATS[random.nextInt(FLOATS.length)] : 9 * random.nextGaussian());
    }
    long value = awkward ? INTEGERS[random.nextInt(INTEGERS.length)] : random.nextInt(12);
    return dtype == DType.BOOL ? value & 1 : dtype == DType.I32 ? (int) value : value;
  }
}
