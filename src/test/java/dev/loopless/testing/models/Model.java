package dev.loopless.testing.models;

import dev.loopless.compiler.Optimization;
import dev.loopless.compiler.Options;
import dev.loopless.scalar.DType;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A generated program shaped like a real model, with its derivatives and its compiler options. */
record Model(Genes genes, Family family, String source, Options options) {
  private static final int LARGEST = 24;
  private static final List<Family> STRAIGHT_LINE =
      Stream.of(Family.values()).filter(family -> family != Family.ITERATION).toList();

  static Model of(Genes genes) {
    Draft draft = new Draft(genes);
    Family family =
        genes.oneIn("iterates", 7) ? Family.ITERATION : genes.among("family", STRAIGHT_LINE);
    boolean second = genes.oneIn("second derivatives", 3);
    family.write(draft, second && !genes.oneIn("large", 6) ? LARGEST / 2 : LARGEST);

    List<String> results = new ArrayList<>();
    if (genes.oneIn("returns value", 2)) {
      results.add("y");
    }
    if (family == Family.FILTER) {
      results.add("M");
    }
    if (family == Family.ENERGY || genes.oneIn("cost", second ? 2 : 6)) {
      ofCost(draft, second, results);
    } else {
      ofVector(draft, second, results);
    }

    boolean batch = genes.oneIn("batch", 8);
    Options options =
        new Options(
                Target.PORTABLE,
                genes.oneIn("f32", 3) ? DType.F32 : DType.F64,
                genes.oneIn("rows first", 4) ? Layout.ROW : Layout.COL,
                "",
                Options.DEFAULTS.maxOperations(),
                batch,
                batch && draft.hasArgument("k") && genes.oneIn("shared", 2)
                    ? List.of("k")
                    : List.of())
            .withOptimization(genes.oneIn("for size", 4) ? Optimization.SIZE : Optimization.SPEED);
    return new Model(genes, family, draft.source(results), options);
  }

  private static void ofCost(Draft draft, boolean second, List<String> results) {
    String by = variables(draft);
    draft.line("e = " + draft.genes.among("total", "sum(y)", "dot(y, y) / 2", "-sum(y)", "y[end]"));
    draft.line("g = deriv(e, " + by + ")");
    results.add(draft.genes.among("gradient", "g", "-g"));
    if (second) {
      results.add("jacobian(g, " + by + ")");
    }
  }

  private static void ofVector(Draft draft, boolean second, List<String> results) {
    draft.line("J = jacobian(y, " + variables(draft) + ")");
    results.add(draft.genes.among("slopes", "J", "J", "J", "J'", "-J", "J' * y"));
    if (second) {
      results.add(
          draft.genes.among(
              "curvature", "jacobian(J[:, 1], x)", "jacobian(J[end, :], x)", "deriv(J, x[1])"));
    }
  }

  private static String variables(Draft draft) {
    List<String> choices = new ArrayList<>(List.of("x", "x"));
    for (String parameter : List.of("k", "u")) {
      if (draft.hasArgument(parameter)) {
        choices.add("[x; " + parameter + "]");
      }
    }
    return draft.genes.among("variables", choices);
  }

  /** The command line's spelling of the options. */
  List<String> flags(Target target) {
    List<String> flags = new ArrayList<>();
    flags.add("--target=" + target.name().toLowerCase(Locale.ROOT));
    flags.add("--float=" + options.floatType());
    flags.add("--layout=" + options.layout().name().toLowerCase(Locale.ROOT));
    flags.add("--optimize=" + options.optimization().name().toLowerCase(Locale.ROOT));
    if (options.batch()) {
      flags.add("--batch");
    }
    options.shared().forEach(name -> flags.add("--shared=" + name));
    return flags;
  }
}
