package dev.loopless.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.compiler.Host;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Target;
import dev.loopless.uir.Type;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.verify.CCompiler;
import dev.loopless.verify.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Reordered loads and stores still leave every buffer as the interpreter does. */
class MemoryTest {
  private static final int CELLS = 12;
  private static final CCompiler COMPILER = Agreement.strict(CCompiler.local());

  @Test
  void versionsAreRespectedThroughAnyView() {
    List<UirFunction> kernels = IntStream.range(0, 30).mapToObj(MemoryTest::shuffler).toList();
    Agreement.check(COMPILER, Agreement.randomCalls(kernels, 10));
  }

  @Test
  void anOutputMayBeAnInput() {
    List<UirFunction> kernels = IntStream.range(0, 20).mapToObj(MemoryTest::mixer).toList();
    List<Call> calls = new ArrayList<>();
    for (Call call : Agreement.randomCalls(kernels, 2)) {
      calls.addAll(List.of(call, call.withInPlace(2, 0), call.withInPlace(2, 1)));
    }
    Agreement.check(COMPILER, calls);
  }

  @Test
  void anOffsetThatFailsStaysInsideItsBuffer() {
    KernelBuilder kernel = new KernelBuilder();
    Graph graph = kernel.graph;
    Node cells = kernel.parameter("b", Role.STATE, DType.F32, 4);
    Node divisor =
        graph.apply(ScalarOp.AND, kernel.input(DType.I32, 0), graph.constant(DType.I32, 1));
    // Without an error the quotient is 2³⁰, and so the offset is 0.
    Node big = graph.constant(DType.I32, 1 << 30);
    Node offset = graph.apply(ScalarOp.SUB, graph.apply(ScalarOp.DIV, big, divisor), big);
    store(graph, cells, view(graph, cells, offset, 0), kernel.input(DType.F32, 0));
    Agreement.check(
        COMPILER, Agreement.randomCalls(List.of(kernel.build("k", Target.PORTABLE)), 20));
  }

  @Test
  void scratchLargerThanTheStackIsZeroedByEveryCall() {
    KernelBuilder kernel = new KernelBuilder();
    Graph graph = kernel.graph;
    int size = 3_000_000;
    Node scratch = graph.node(Plain.ALLOC, List.of(), Type.memory(DType.F32, size));
    Node sum =
        graph.apply(ScalarOp.ADD, graph.load(scratch, size - 1, 0), kernel.input(DType.F32, 0));
    Node whole = graph.load(graph.store(scratch, size - 1, sum), 0, size);
    kernel.output(graph.index(whole, size - 1));
    Agreement.check(
        COMPILER, Agreement.randomCalls(List.of(kernel.build("k", Target.PORTABLE)), 3));
  }

  @Test
  void aLongChainNeedsNeitherRecursionNorLoops() {
    KernelBuilder kernel = new KernelBuilder();
    Graph graph = kernel.graph;
    int length = 30_000;
    Node version = kernel.parameter("b0", Role.STATE, DType.I32, length + 1);
    for (int i = 0; i < length; i++) {
      version = graph.store(version, i + 1, graph.apply(ScalarOp.NOT, graph.load(version, i, 0)));
    }
    String source = CRenderer.render(List.of(kernel.build("kernel", Target.PORTABLE)));
    assertThat(source)
        .contains("b0[" + length + "] = ")
        .doesNotContainPattern("\\b(for|while|do|goto)\\b");
  }

  /** Moves pieces between a buffer and scratch memory, often long after they were loaded. */
  private static UirFunction shuffler(int seed) {
    Random random = new Random(seed);
    KernelBuilder kernel = new KernelBuilder();
    Graph graph = kernel.graph;
    Node[] versions = {
      kernel.parameter("b", Role.STATE, DType.F32, CELLS),
      graph.node(Plain.ALLOC, List.of(), Type.memory(DType.F32, CELLS))
    };
    Node variable =
        graph.apply(ScalarOp.AND, kernel.input(DType.I32, 0), graph.constant(DType.I32, 3));
    List<Node> values = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      int memory = random.nextInt(2);
      Node stored = values.isEmpty() || random.nextBoolean() ? null : pick(values, random);
      int size = stored != null ? stored.type().size() : random.nextInt(4);
      Node view = versions[memory];
      for (int room : List.of(6, size)) {
        boolean varies = seed % 2 == 0 && random.nextInt(4) == 0;
        view =
            view(
                graph,
                view,
                varies ? variable : graph.constant(DType.I32, random.nextInt(4)),
                room);
      }
      if (stored != null) {
        versions[memory] = store(graph, versions[memory], view, stored);
      } else {
        Node loaded = graph.node(Plain.LOAD, List.of(view), Type.value(DType.F32, size));
        values.add(random.nextBoolean() ? loaded : graph.apply(ScalarOp.NEG, loaded));
      }
    }
    return kernel.build("shuffler" + seed, Target.PORTABLE);
  }

  /** Writes an output in overlapping pieces, from enough values of two inputs to cause spills. */
  private static UirFunction mixer(int seed) {
    Random random = new Random(seed);
    KernelBuilder kernel = new KernelBuilder();
    Graph graph = kernel.graph;
    List<Node> inputs =
        List.of(
            kernel.parameter("a", Role.INPUT, DType.F64, CELLS),
            kernel.parameter("b", Role.INPUT, DType.F64, CELLS));
    Node output = kernel.parameter("c", Role.OUTPUT, DType.F64, CELLS);
    List<Node> values = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      Node input = pick(inputs, random);
      values.add(
          random.nextBoolean()
              ? graph.load(input, random.nextInt(CELLS - 1), 2)
              : graph.broadcast(graph.load(input, random.nextInt(CELLS), 0), 2));
    }
    for (int offset = 0; offset < CELLS - 1; offset++) {
      Node value = pick(values, random);
      for (int terms = random.nextInt(30); terms > 0; terms--) {
        Node term = pick(values, random);
        Node less = graph.apply(ScalarOp.CMPLT, term, value);
        value = graph.apply(ScalarOp.WHERE, less, pick(values, random), term);
      }
      output = graph.store(output, offset, value);
    }
    return kernel.build("mixer" + seed, Host.runs(Target.AVX2) ? Target.AVX2 : Host.best());
  }

  private static Node pick(List<Node> nodes, Random random) {
    return nodes.get(random.nextInt(nodes.size()));
  }

  private static Node view(Graph graph, Node outer, Node offset, int size) {
    return graph.node(Plain.SHRINK, List.of(outer, offset), Type.memory(outer.dtype(), size));
  }

  private static Node store(Graph graph, Node version, Node view, Node value) {
    Node store = graph.node(Plain.STORE, List.of(view, value), Type.VOID);
    return graph.node(Plain.AFTER, List.of(version, store), version.type());
  }
}
