package dev.loopless.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  private final KernelBuilder kernel = new KernelBuilder();
  private final Graph graph = kernel.graph;

  @Test
  void aStoreWaitsOnlyForLoadsAtItsOwnOffset() {
    Node x = kernel.parameter("x", Role.INPUT, DType.F64, 3);
    Node y = kernel.parameter("y", Role.OUTPUT, DType.F64, 3);
    List<Node> cells = List.of(graph.load(x, 0, 0), graph.load(x, 1, 0), graph.load(x, 2, 0));
    graph.store(graph.store(graph.store(y, 0, cells.get(1)), 1, cells.get(0)), 2, cells.get(2));
    assertThat(render(Target.AVX2))
        .containsSubsequence("= x[1]", "= x[0]", "y[0] =", "= x[2]", "y[2] =");
  }

  @Test
  void scalarCodeStoresNeighboursTogether() {
    Node x = kernel.parameter("x", Role.INPUT, DType.F64, 24);
    Node y = kernel.parameter("y", Role.OUTPUT, DType.F64, 24);
    for (int i = 0; i < 24; i++) {
      y = graph.store(y, i, graph.apply(ScalarOp.NEG, graph.load(x, i, 0)));
    }
    assertThat(render(Target.PORTABLE)).containsSubsequence("= x[7]", "y[0] =", "y[7] =", "= x[8]");
  }

  @Test
  void valuesCreatedLongBeforeTheirUseDoNotSpill() {
    Node x = kernel.parameter("x", Role.INPUT, DType.F64, 100);
    List<Node> roots = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      roots.add(graph.apply(ScalarOp.SQRT, graph.load(x, i, 0)));
    }
    kernel.output(roots.stream().reduce((a, b) -> graph.apply(ScalarOp.ADD, a, b)).orElseThrow());
    assertThat(CodeFootprint.of(kernel.build("k", Target.PORTABLE)).spills()).isZero();
  }

  @Test
  void independentChainsOfLongOperationsTakeTurns() {
    for (ScalarOp link : List.of(ScalarOp.FLOOR, ScalarOp.CEIL)) {
      Node chain = kernel.input(DType.F64, 0);
      for (int i = 0; i < 40; i++) {
        chain = graph.apply(ScalarOp.SQRT, graph.apply(link, chain));
      }
      kernel.output(chain);
    }
    assertThat(render(Target.AVX2)).containsSubsequence("ceil(", "floor(", "ceil(", "floor(");
  }

  @Test
  void valuesThatMustAllBeLiveAreCounted() {
    Node x = kernel.input(DType.F64, 0);
    List<Node> chain = new ArrayList<>(List.of(x));
    for (int i = 1; i < 40; i++) {
      chain.add(graph.apply(ScalarOp.SQRT, chain.get(i - 1)));
    }
    Node sum = chain.get(39);
    for (int i = 38; i > 0; i--) {
      sum = graph.apply(ScalarOp.ADD, sum, chain.get(i));
    }
    kernel.output(sum);
    CodeFootprint footprint = CodeFootprint.of(kernel.build("k", Target.PORTABLE));
    assertThat(footprint.spills()).isEqualTo(39 - Target.PORTABLE.registers());
    assertThat(footprint.stackBytes()).isEqualTo(96 + (2 + 39) * 8L);
  }

  @Test
  void theStackIsAlignedWhereWideVectorsSpill() {
    List<Node> chain = new ArrayList<>(List.of(kernel.input(DType.F64, 4)));
    for (int i = 1; i < 40; i++) {
      chain.add(graph.apply(ScalarOp.SQRT, chain.get(i - 1)));
    }
    Collections.reverse(chain);
    kernel.output(chain.stream().reduce((a, b) -> graph.apply(ScalarOp.ADD, a, b)).orElseThrow());
    assertThat(render(Target.AVX2)).containsSubsequence("aligned(32)", "ll_align_stack32();");
    assertThat(render(Target.AVX512)).doesNotContain("ll_align_stack");
  }

  @Test
  void onlyWhatTheSlowArmAloneNeedsIsBehindTheBranch() {
    Node x = kernel.input(DType.F64, 0);
    Node both = graph.apply(ScalarOp.SQRT, x);
    Node slow = graph.apply(ScalarOp.SIN, graph.apply(ScalarOp.FLOOR, both));
    kernel.output(graph.fallback(graph.apply(ScalarOp.CMPLT, x, both), slow, both));
    assertThat(render(Target.AVX2))
        .containsSubsequence("sqrt(", "if (__builtin_expect(", "floor(", "sin(", "}", "out[0] =");
  }

  @Test
  void oneInstructionCoversANegationOrABroadcastLoad() {
    Node a = graph.broadcast(kernel.input(DType.F64, 0), 4);
    Node b = kernel.input(DType.F64, 4);
    kernel.output(graph.apply(ScalarOp.FMA, graph.apply(ScalarOp.NEG, a), b, b));
    assertThat(render(Target.AVX2))
        .contains(
            "_mm256_set1_pd(a)",
            "ll_all_f64x4(in[0])",
            "_mm256_fnmadd_pd(a, b, c)",
            "ll_fnmadd_f64x4(t0, t1, t1)");
  }

  private String render(Target target) {
    return CRenderer.render(List.of(kernel.build("k", target)));
  }
}
