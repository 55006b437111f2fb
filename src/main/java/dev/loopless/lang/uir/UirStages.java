package dev.loopless.lang.uir;

import dev.loopless.c.name.CNames;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.uir.Limits;
import dev.loopless.uir.Node;
import dev.loopless.uir.NodeException;
import dev.loopless.uir.UirDialect;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.print.UirPrinter;
import dev.loopless.uir.simplify.Inliner;
import dev.loopless.uir.simplify.Simplifier;
import dev.loopless.uir.simplify.Slice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The stages that follow the reading of a valid UIR program. */
public final class UirStages {
  private UirStages() {}

  /** Each kernel with its calls inlined, or the reason why it has no C. */
  public static List<UirFunction> renderable(UirProgram program) {
    List<UirFunction> kernels = new ArrayList<>();
    for (KernelText unit : program.kernels()) {
      UirFunction kernel = unit.kernel();
      Optional<String> conflict =
          program.dialect() == UirDialect.PLAIN ? Optional.empty() : CNames.conflict(kernel.name());
      if (conflict.isPresent()) {
        throw new DiagnosticException(unit.heading(), "the kernel's name " + conflict.get());
      }
      if (!kernels.isEmpty() && kernel.target() != kernels.get(0).target()) {
        throw new DiagnosticException(
            unit.heading(), "kernels that are rendered together must have one target");
      }
      kernels.add(withoutCalls(kernel, unit));
    }
    return kernels;
  }

  private static UirFunction withoutCalls(UirFunction kernel, KernelText unit) {
    List<Node> unbound = kernel.graph().freeParams(kernel.results());
    if (!unbound.isEmpty()) {
      throw new DiagnosticException(
          Diagnostic.error(
                  unit.span(unbound.get(0)),
                  "a store needs this param, which has no value outside a call")
              .withHelp("a kernel's inputs are its buffers"));
    }
    Slice inlined;
    try {
      inlined = Inliner.inline(Slice.of(kernel));
    } catch (NodeException e) {
      throw new DiagnosticException(unit.locate(e));
    }
    long lanes = 0;
    for (Node node : inlined.needed()) {
      lanes += Limits.countedLanes(node);
      if (lanes > Limits.LANES) {
        throw new DiagnosticException(
            inlined.kernel().graph().equals(unit.graph()) ? unit.span(node) : unit.heading(),
            "vector operations pass the limit of " + Limits.LANES + " lanes in one kernel");
      }
    }
    return inlined.kernel();
  }

  /** The fewest statements found for {@code %out} and for the buffers' last versions. */
  static Simplifier.Result simplified(KernelText unit) {
    try {
      return Simplifier.minimize(new Slice(unit.kernel(), unit.out().orElse(null), unit.names()));
    } catch (NodeException e) {
      throw new DiagnosticException(unit.locate(e));
    }
  }

  /** The simplified program as text. */
  static String simplify(UirProgram program) {
    StringBuilder text = new StringBuilder(UirPrinter.heading(program.dialect()));
    for (KernelText unit : program.kernels()) {
      Slice slice = simplified(unit).slice();
      text.append(UirPrinter.print(slice.kernel(), program.dialect(), names(slice)));
    }
    return text.toString();
  }

  /** The names in a slice. Its out is called %out even if that value had an earlier name. */
  static Map<Node, String> names(Slice slice) {
    Map<Node, String> names = new HashMap<>(slice.names());
    if (slice.out() != null) {
      names.values().remove(KernelText.OUT);
      names.put(slice.out(), KernelText.OUT);
    }
    return names;
  }
}
