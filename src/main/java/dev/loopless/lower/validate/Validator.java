package dev.loopless.lower.validate;

import dev.loopless.abi.Signature;
import dev.loopless.lower.elementary.Inlined;
import dev.loopless.lower.expand.Expansion;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Kernel.Port;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.uir.Node;
import dev.loopless.uir.UirFunction;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * Checks that a lowered kernel computes what its matrix IR does, in two steps that meet at the
 * scalars. {@link EntryCheck} holds the scalars to the matrices. Then the UIR must store exactly
 * the scalars of the results, however it fused, packed and shuffled them.
 */
public final class Validator {
  /** What a cell holds until it is written. It is no element of the field. */
  static final long UNWRITTEN = -1;

  private final Kernel kernel;
  private final Signature signature;
  private final Expansion expansion;
  private final UirFunction lowered;

  private Validator(Kernel kernel, Signature signature, Expansion expansion, UirFunction lowered) {
    this.kernel = kernel;
    this.signature = signature;
    this.expansion = expansion;
    this.lowered = lowered;
  }

  /**
   * Checks one lowering.
   *
   * @param inlined the nodes that approximate an elementary function, which is taken on trust
   * @throws Miscompilation naming a result that would be wrong
   */
  public static void check(
      Kernel kernel,
      Signature signature,
      Expansion expansion,
      UirFunction lowered,
      Map<Node, Inlined> inlined) {
    Validator validator = new Validator(kernel, signature, expansion, lowered);
    long[][] buffers = validator.buffers();
    ScalarValues values = new ScalarValues(expansion.scalars(), buffers);
    validator.checkEntries(values);
    UirValues.run(lowered, inlined, buffers);
    validator.checkResults(values, buffers);
  }

  /** Cells that a structure fixes get arbitrary values too, since a caller need not fill them. */
  private long[][] buffers() {
    long[][] buffers = new long[signature.parameters().size()][];
    for (int slot = 0; slot < buffers.length; slot++) {
      buffers[slot] = new long[signature.parameters().get(slot).size()];
      Arrays.fill(buffers[slot], UNWRITTEN);
    }
    for (Port port : kernel.inputs()) {
      Op.Input input = (Op.Input) port.value().op();
      for (int entry = 0; entry < input.shape().size(); entry++) {
        int cell = signature.parameters().get(input.index()).cell(entry);
        if (cell >= 0) {
          buffers[input.index()][cell] = EntryCheck.argument(input, entry);
        }
      }
    }
    return buffers;
  }

  private void checkEntries(ScalarValues values) {
    EntryCheck check = new EntryCheck(expansion, values);
    for (Expr expr : Expr.reachable(kernel.results())) {
      if (!check.holds(expr)) {
        Port result =
            kernel.written().stream()
                .filter(port -> Expr.reachable(List.of(port.value())).contains(expr))
                .findFirst()
                .orElseThrow();
        throw wrong(result.name(), "spelling out its matrices as scalars");
      }
    }
  }

  private void checkResults(ScalarValues values, long[][] buffers) {
    int slot = kernel.inputs().size();
    for (Port result : kernel.written()) {
      Shape shape = result.value().shape();
      for (int entry = 0; entry < shape.size(); entry++) {
        int cell = signature.parameters().get(slot).cell(entry);
        if (cell >= 0
            && buffers[slot][cell] != values.of(expansion.entries(result.value()).get(entry))) {
          String place = "[" + (shape.row(entry) + 1) + ", " + (shape.col(entry) + 1) + "]";
          throw wrong(result.name() + (shape.isScalar() ? "" : place), "choosing its instructions");
        }
      }
      slot++;
    }
  }

  private Miscompilation wrong(String result, String step) {
    return new Miscompilation(kernel.name(), lowered.target(), result, step);
  }
}
