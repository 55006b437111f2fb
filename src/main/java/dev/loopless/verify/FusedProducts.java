package dev.loopless.verify;

import dev.loopless.uir.Memory;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.verify.Expected.Slack;
import dev.loopless.verify.numeric.Noise;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import dev.loopless.verify.sample.Verdict;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Allows for the products that scalar targets let a C compiler fuse. Only the results that use one
 * may then differ from the interpreter's, only by rounding, and not at all once fusing is off.
 */
final class FusedProducts {
  private final Routine routine;

  /** The output and the cell of each result that uses such a product. With loops, any may. */
  private final Set<List<Integer>> affected = new HashSet<>();

  private final Map<Sample, Noise> noises = new HashMap<>();
  private boolean seen;

  private FusedProducts(Routine routine) {
    this.routine = routine;
    UirFunction kernel = routine.kernel();
    Memory memory = new Memory(kernel.graph());
    BitSet uses = new BitSet();
    for (Node node : kernel.graph().nodes()) {
      if (kernel.graph().mayFuse(node)
          || (node.op() instanceof Op.Invoke invoke && mayFuse(invoke.callee()))
          || node.operands().stream().anyMatch(operand -> uses.get(operand.id()))) {
        uses.set(node.id());
      }
      if (node.op() == Plain.STORE
          && uses.get(node.operand(1).id())
          && memory.root(node).op() instanceof Op.Buffer buffer) {
        int output = buffer.slot() - routine.inputs().size();
        memory.offset(node).ifPresent(cell -> affected.add(List.of(output, cell)));
      }
    }
  }

  private static boolean mayFuse(UirFunction callee) {
    return callee.withCallees().stream()
        .map(UirFunction::graph)
        .anyMatch(graph -> graph.nodes().stream().anyMatch(graph::mayFuse));
  }

  /**
   * Checks the user's own build and, if that has fused something, one that fuses nothing.
   *
   * @param check compares what a compiler builds with the interpreter, with a slack for each input
   */
  static Verdict verdict(
      Routine routine,
      CCompiler compiler,
      BiFunction<CCompiler, Function<Sample, Slack>, Verdict> check) {
    FusedProducts fused = new FusedProducts(routine);
    Verdict asShipped = check.apply(compiler, fused::slack);
    if (!asShipped.passed() || !fused.seen) {
      return asShipped;
    }
    String flag = routine.kernel().target() == Target.CUDA ? "--fmad=false" : "-ffp-contract=off";
    Verdict exact = check.apply(compiler.with(flag), sample -> Slack.NONE);
    return exact.passed()
        ? Verdict.passed(exact.summary() + " with " + flag + ", and differ by rounding without")
        : exact;
  }

  /** Near overflow or underflow, fusing can change a result by any amount. */
  private Slack slack(Sample sample) {
    return (output, cell, distance) -> {
      if (!routine.kernel().isRolled() && !affected.contains(List.of(output, cell))) {
        return false;
      }
      seen = true;
      return !sample.isOrdinary()
          || Noise.explains(
              noises.computeIfAbsent(sample, each -> Noise.of(routine, each)).moved(output, cell),
              distance);
    };
  }
}
