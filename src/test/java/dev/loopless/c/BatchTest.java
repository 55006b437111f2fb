package dev.loopless.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.abi.Signature;
import dev.loopless.compiler.Host;
import dev.loopless.lower.batch.Batching;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.verify.CCompiler;
import dev.loopless.verify.Call;
import dev.loopless.verify.batch.BatchCall;
import dev.loopless.verify.batch.BatchHarness;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each instance of a batch gets the interpreter's bits, wherever it stands and whatever runs it.
 */
class BatchTest {
  private static final List<Integer> AWKWARD_SIZES = List.of(0, 1, 3, 16, 47, 129, 512);
  private static final Map<DType, List<Set<Integer>>> SHARINGS =
      Map.of(DType.F64, List.of(Set.of(), Set.of(0, 1, 2, 3)), DType.F32, List.of(Set.of(1, 2)));

  /** So many that a batch of 512 is run in tiles. */
  private static final int ENTRIES = 24;

  private static final int SAMPLES = 37;

  @ParameterizedTest
  @MethodSource("dev.loopless.c.OperationsTest#runnable")
  void anySizeIsRightUnderTheAddressSanitizer(Target target) {
    check(silent(CCompiler.local(), target).with(CCompiler.SANITIZERS), target, AWKWARD_SIZES);
  }

  @Tag("toolchain")
  @ParameterizedTest
  @MethodSource("dev.loopless.c.OperationsTest#runnable")
  void anySizeIsRightUnderClang(Target target) {
    check(silent(CCompiler.of("clang -O2"), target), target, AWKWARD_SIZES);
  }

  @Tag("toolchain")
  @Test
  void anySizeIsRightOnNeon() {
    CCompiler cross = CCompiler.of("aarch64-linux-gnu-gcc -O1 -fsanitize=address");
    check(
        silent(cross, Target.NEON)
            .launchedBy(
                "env",
                "ASAN_OPTIONS=detect_leaks=0",
                "qemu-aarch64",
                "-L",
                "/usr/aarch64-linux-gnu"),
        Target.NEON,
        AWKWARD_SIZES);
  }

  @Tag("toolchain")
  @Test
  void threadsGiveTheSameBits() {
    CCompiler compiler = silent(CCompiler.of("gcc -O2 -fopenmp"), Host.best());
    check(compiler.launchedBy("env", "OMP_NUM_THREADS=3"), Host.best(), List.of(5, 30_003, 30_720));
  }

  @Tag("toolchain")
  @Test
  void deviceCodeIsRightWhenItsThreadsRunOnTheProcessor() {
    CCompiler compiler =
        CCompiler.of("gcc -Isrc/test/resources/dev/loopless/c/cuda -ffp-contract=off")
            .with(CCompiler.SANITIZERS);
    check(compiler, Target.CUDA, AWKWARD_SIZES);
  }

  @Test
  void theSizesTriedReachTheTilesAndTheThreads() {
    UirFunction kernel = kernel("k", Target.AVX512, DType.F32);
    Export export =
        new Export(kernel, Signature.of(kernel), Batching.of(kernel, Set.of(1, 2), DType.F32));
    String source = CRenderer.files("stem", List.of(export)).source();
    assertThat(source)
        .contains("% 512 == 0")
        .containsPattern("_OPENMP\\s+if \\(\\w+ >= [12]?\\d{1,4}\\)");
  }

  @Test
  void sharedWorkIsDoneOnce() {
    Batch batch = Batching.of(kernel("k", Target.AVX2, DType.F64), Set.of(1, 2), DType.F64);
    Op root = new Op.Apply(ScalarOp.SQRT);
    assertThat(batch.setup().graph().nodes()).extracting(Node::op).contains(root);
    assertThat(batch.lanes().graph().nodes()).extracting(Node::op).doesNotContain(root);
  }

  private static CCompiler silent(CCompiler compiler, Target target) {
    return compiler.exactFor(target).with(CCompiler.WARNINGS).with("-Werror");
  }

  private static void check(CCompiler compiler, Target target, List<Integer> sizes) {
    List<Export> exports = new ArrayList<>();
    List<BatchCall> calls = new ArrayList<>();
    for (DType floatType : List.of(DType.F64, DType.F32)) {
      for (Set<Integer> shared : SHARINGS.get(floatType)) {
        UirFunction kernel = kernel("k" + exports.size(), target, floatType);
        Batch batch = Batching.of(kernel, shared, floatType);
        exports.add(new Export(kernel, Signature.of(kernel), batch));
        List<List<long[]>> samples =
            Agreement.randomCalls(List.of(kernel), SAMPLES).stream().map(Call::buffers).toList();
        for (int n : sizes) {
          calls.add(new BatchCall(batch, n, samples, Map.of(), false));
          calls.add(
              new BatchCall(batch, n, samples, shared.contains(0) ? Map.of() : Map.of(4, 0), true));
        }
      }
    }
    List<List<long[]>> results =
        BatchHarness.run(
                target == Target.CUDA ? compiler.with("-x", "c++") : compiler,
                compiler,
                "stem",
                CRenderer.files("stem", exports),
                calls)
            .results();
    for (int c = 0; c < calls.size(); c++) {
      BatchCall call = calls.get(c);
      UirFunction instance = call.batch().instance();
      List<List<long[]>> expected =
          IntStream.range(0, SAMPLES)
              .mapToObj(i -> Interpreter.run(instance, call.arguments(i)))
              .toList();
      for (int i = 0; i < call.n(); i++) {
        Call one = new Call(instance, call.arguments(i), call.inPlace(), call.unaligned());
        Agreement.compare(one, call.instance(results.get(c), i), expected.get(i % SAMPLES));
      }
    }
  }

  /**
   * Has choices, a slow path, booleans both ways, unread entries, and the names that drivers would
   * like.
   */
  private static UirFunction kernel(String name, Target target, DType dtype) {
    KernelBuilder kernel = new KernelBuilder();
    Graph graph = kernel.graph;
    Node x = kernel.parameter("n", Role.INPUT, dtype, ENTRIES);
    Node gains = kernel.parameter("i", Role.INPUT, dtype, 2);
    Node scale = graph.load(kernel.parameter("count", Role.VALUE, dtype, 1), 0, 0);
    Node flag = graph.load(kernel.parameter("stream", Role.VALUE, DType.BOOL, 1), 0, 0);
    Node y = kernel.parameter("end", Role.OUTPUT, dtype, ENTRIES);
    Node gain =
        graph.apply(
            ScalarOp.SQRT,
            graph.apply(ScalarOp.MAX, graph.load(gains, 1, 0), graph.apply(ScalarOp.ABS, scale)));
    Node first = graph.load(x, 0, 0);
    Node last = graph.load(x, 2, 0);
    Node rising = graph.apply(ScalarOp.CMPLT, first, last);
    Node wrapped =
        graph.fallback(
            rising, graph.apply(ScalarOp.REM, last, gain), graph.apply(ScalarOp.MUL, gain, last));
    y = graph.store(y, 0, graph.apply(ScalarOp.WHERE, flag, wrapped, graph.load(x, 1, 0)));
    y = graph.store(y, 1, graph.constant(dtype, dtype.encode(0)));
    y = graph.store(y, 2, graph.apply(ScalarOp.FMA, first, scale, graph.cast(rising, dtype)));
    for (int k = 3; k < ENTRIES; k++) {
      y = graph.store(y, k, graph.load(x, (ENTRIES - k) | 1, 0));
    }
    kernel.output(rising);
    kernel.output(gain);
    return kernel.build(name, target);
  }
}
