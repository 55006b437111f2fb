package dev.loopless.lang.uir;

import dev.loopless.front.api.StageNames;
import dev.loopless.uir.Node;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.print.DotPrinter;
import dev.loopless.uir.print.UirPrinter;
import dev.loopless.uir.simplify.Simplifier;
import dev.loopless.uir.simplify.Slice;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What {@code explain} prints for a UIR program. */
final class UirExplanation {
  private enum Stage {
    UIR,
    TYPES,
    SIMPLIFIED
  }

  private final @Nullable Stage stage;
  private final boolean dot;

  UirExplanation(@Nullable String name, boolean dot) {
    this.dot = dot;
    stage = name == null ? null : StageNames.find("UIR", Stage.values(), name);
  }

  String of(UirProgram program) {
    if (dot) {
      return drawing(program);
    }
    if (stage == null) {
      return overview(program);
    }
    return switch (stage) {
      case UIR -> merged(program);
      case TYPES -> types(program);
      case SIMPLIFIED -> UirStages.simplify(program);
    };
  }

  private String drawing(UirProgram program) {
    DotPrinter printer = new DotPrinter();
    for (KernelText unit : program.kernels()) {
      if (stage == Stage.SIMPLIFIED) {
        Slice slice = UirStages.simplified(unit).slice();
        printer.add(slice.kernel(), UirStages.names(slice));
      } else {
        printer.add(unit.kernel(), unit.names());
      }
    }
    return printer.finish();
  }

  /** The program as it was read, with equal statements merged. */
  private static String merged(UirProgram program) {
    StringBuilder text = new StringBuilder(UirPrinter.heading(program.dialect()));
    for (KernelText unit : program.kernels()) {
      Slice whole = new Slice(unit.kernel(), unit.out().orElse(null), unit.names());
      text.append(UirPrinter.print(whole.kernel(), program.dialect(), UirStages.names(whole)));
    }
    return text.toString();
  }

  private static String types(UirProgram program) {
    StringBuilder text = new StringBuilder();
    for (UirOutline.Symbol symbol : UirOutline.of(program).symbols()) {
      text.append(symbol.name()).append(": ").append(symbol.type());
      text.append(symbol.interval() == null ? "" : " in " + symbol.interval()).append('\n');
    }
    return text.toString();
  }

  private static String overview(UirProgram program) {
    StringBuilder text = new StringBuilder();
    for (KernelText unit : program.kernels()) {
      UirFunction kernel = unit.kernel();
      Map<String, Integer> ops = new TreeMap<>();
      for (Node node : kernel.graph().nodes()) {
        ops.merge(node.op().mnemonic(), 1, Integer::sum);
      }
      text.append(
          kernel.name()
              + ": "
              + unit.definitions().size()
              + " statements, "
              + kernel.graph().nodes().size()
              + " nodes\n");
      ops.forEach((op, count) -> text.append(row(count, op)));
      if (unit.out().isPresent() || !kernel.parameters().isEmpty()) {
        long before = new Slice(kernel, unit.out().orElse(null), Map.of()).cost();
        Simplifier.Result result = UirStages.simplified(unit);
        text.append("simplify: " + before + " → " + result.slice().cost() + " operations\n");
        Map<String, String> equations = Simplifier.equations();
        result
            .fired()
            .forEach((rule, count) -> text.append(row(count, rule + ": " + equations.get(rule))));
      }
    }
    return text.toString();
  }

  private static String row(int count, String what) {
    return String.format(Locale.ROOT, "%7d  %s\n", count, what);
  }
}
