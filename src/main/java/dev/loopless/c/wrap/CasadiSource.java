package dev.loopless.c.wrap;

import static java.util.stream.Collectors.joining;

import dev.loopless.abi.Parameter;
import dev.loopless.c.CRenderer;
import dev.loopless.c.Export;
import dev.loopless.c.print.ScalarSyntax;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.uir.Layout;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Each kernel and its derivatives, with the entry points of CasADi's own generated code. */
final class CasadiSource {
  /** What CasADi looks for before and after the name of a function that it loads. */
  private static final String PREFIXES = "(jac_|(adj|fwd)[0-9]+_)";

  private static final String SUFFIXES =
      "_((n|name|sparsity|diff|default)_(in|out)|work|config|incref|decref|checkout|release|kernel)";

  /**
   * Nobody asked for these derivatives, yet the C compiler must get through them. So each may take
   * only a part of the limit on operations, and the one that solvers do without takes less.
   */
  private static final int PARTS = 20;

  private static final int PARTS_IF_OPTIONAL = 100;

  private final WrapJob job;
  private final List<UirFunction> kernels = new ArrayList<>();
  private final Map<Pattern, String> sparsities = new LinkedHashMap<>();
  private final StringBuilder entryPoints = new StringBuilder();

  private CasadiSource(WrapJob job) {
    this.job = job;
  }

  static void print(WrapJob job) {
    job.requireFreeNames(
        Wrapper.CASADI,
        "null|jac|hess|casadi_.*|.*__.*|%1$s+%2$s|%1$s*%2$s%3$s"
            .formatted(PREFIXES, job.anyName(), SUFFIXES));
    CasadiSource source = new CasadiSource(job);
    job.forEachKernel(source::add);
    StringBuilder text = new StringBuilder(CRenderer.definitions(source.kernels));
    text.append('\n').append(WrapText.runtime("casadi.c")).append('\n');
    source.sparsities.forEach(
        (pattern, name) ->
            text.append(
                "static const casadi_int " + name + "[] = {" + compressed(pattern) + "};\n"));
    job.addCode(job.stem + "_casadi.c", text.append(source.entryPoints).toString());
  }

  /**
   * A solver's Hessian comes from {@code jac_adj1_}, whose size does not grow with the number of
   * results. Only the Jacobian of a Jacobian needs the far larger {@code jac_jac_}.
   */
  private void add(WrappedKernel kernel) {
    // CasADi finds a function by its plain name, which STEM.c must therefore leave free.
    job.linkAs(kernel, kernel.cName() + "_kernel");
    Supplier<CasadiFunction> values = () -> CasadiFunction.of(kernel.source(), kernel.cName());
    CasadiFunction function = values.get();
    define(function, job.variants.simplified(function.kernel()));
    if (addDerivative(kernel, "jac_", () -> values.get().jacobian())) {
      addDerivative(kernel, "jac_jac_", () -> values.get().jacobian().jacobian());
    }
    if (addDerivative(kernel, "adj1_", () -> values.get().adjoint())) {
      addDerivative(kernel, "jac_adj1_", () -> values.get().adjoint().jacobian());
    }
  }

  /** Whether it could be added. */
  private boolean addDerivative(
      WrappedKernel kernel, String prefix, Supplier<CasadiFunction> derivative) {
    boolean isOptional = prefix.equals("jac_jac_");
    try {
      CasadiFunction function = derivative.get();
      int parts = isOptional ? PARTS_IF_OPTIONAL : PARTS;
      define(function, job.variants.simplifiedIfSmall(function.kernel(), parts));
      return true;
    } catch (DiagnosticException e) {
      Diagnostic cause = e.diagnostics().get(0);
      job.warn(
          Diagnostic.warning(
                  kernel.source().span(),
                  "CasADi will not have the derivative " + prefix + kernel.cName())
              .withNote(null, cause.message())
              .withHelp(
                  isOptional
                      ? "solvers do without it; only a Jacobian of a Jacobian needs it"
                      : "if it is too large, raise --max-ops or split the kernel"));
      return false;
    }
  }

  /** Its kernel gives the entries that are present, those of all results in one array. */
  private void define(CasadiFunction function, Kernel simplified) {
    Graph graph = simplified.graph().at(simplified.span());
    List<Pattern> patterns = new ArrayList<>();
    List<Entry> present = new ArrayList<>();
    for (Kernel.Port output : simplified.outputs()) {
      Expr value = output.value();
      Shape shape = value.shape();
      Pattern pattern = function.density().of(value);
      patterns.add(pattern);
      IntStream.range(0, shape.size())
          .filter(pattern::has)
          .forEach(at -> present.add(new Entry(value, at)));
    }
    Expr entries =
        graph.assemble(
            graph.floatType(),
            graph.shape(Math.max(1, present.size()), 1),
            at -> present.isEmpty() ? null : present.get(at));
    Export export =
        job.variants.lowered(
            simplified.withOutputs(List.of(CasadiFunction.port(simplified, "entries", entries))),
            "loopless_",
            Layout.COL);
    kernels.add(export.kernel());
    String name = function.kernel().name();
    entryPoints.append(description(name, function, patterns));
    entryPoints.append(evaluation(name, function, export, patterns));
  }

  private String description(String name, CasadiFunction function, List<Pattern> results) {
    Set<String> taken = new HashSet<>();
    StringBuilder rows = new StringBuilder();
    for (CasadiFunction.Argument argument : function.arguments()) {
      Structure structure = argument.isRead() ? Structure.DENSE : Structure.ZERO;
      rows.append(row(argument.name(), Pattern.of(argument.shape(), structure), taken));
    }
    for (int at = 0; at < results.size(); at++) {
      rows.append(row(function.kernel().outputs().get(at).name(), results.get(at), taken));
    }
    return "\nstatic const LOOPLESS_port LOOPLESS_ports_%1$s[] = {\n%2$s};\nLOOPLESS_DESCRIBE(%1$s, %3$s, %4$s)\n"
        .formatted(name, rows, function.arguments().size(), results.size());
  }

  private String row(String name, Pattern pattern, Set<String> taken) {
    String sparsity =
        sparsities.computeIfAbsent(pattern, unused -> "LOOPLESS_sparsity" + sparsities.size());
    return "  {\"" + WrapText.fresh(name, taken) + "\", " + sparsity + "},\n";
  }

  private static String evaluation(
      String name, CasadiFunction function, Export export, List<Pattern> results) {
    StringBuilder body = new StringBuilder("(void)arg, (void)res, (void)iw, (void)w, (void)mem;\n");
    List<String> passed = new ArrayList<>();
    for (int at = 0; at < function.arguments().size(); at++) {
      if (function.arguments().get(at).isRead()) {
        Parameter input = export.signature().inputs().get(passed.size());
        if (input.dtype().isInteger()) {
          body.append("LOOPLESS_REQUIRE_WHOLE(arg[%s], %s);\n".formatted(at, input.size()));
        }
        body.append(
            "LOOPLESS_READ(%s, in%2$s, arg[%2$s], %3$s);\n"
                .formatted(ScalarSyntax.type(input.dtype()), at, input.size()));
        passed.add("in" + at + (input.role() == Role.VALUE ? "[0]" : ""));
      }
    }
    passed.add("out");
    body.append(CellCopies.declare(export.signature().outputs().get(0), "out"));
    String call = export.kernel().name() + "(" + String.join(", ", passed) + ");\n";
    body.append(
        export.signature().canFail()
            ? "const int status = " + call + "if (status) return status;\n"
            : call);
    int start = 0;
    for (int at = 0; at < results.size(); at++) {
      int count = results.get(at).count();
      if (count > 0) {
        body.append("LOOPLESS_WRITE(res[%s], out + %s, %s);\n".formatted(at, start, count));
      }
      start += count;
    }
    return """

        CASADI_SYMBOL_EXPORT int %s(const casadi_real **arg, casadi_real **res, casadi_int *iw, casadi_real *w, int mem) {
        %s  return 0;
        }
        """
        .formatted(name, body.toString().indent(2));
  }

  /** A pattern in CasADi's compressed column storage. */
  private static String compressed(Pattern pattern) {
    Shape shape = pattern.shape();
    List<Integer> numbers = new ArrayList<>(List.of(shape.rows(), shape.cols()));
    if (pattern.isDense()) {
      numbers.add(1);
    } else {
      List<Integer> rows = new ArrayList<>();
      numbers.add(0);
      for (int col = 0; col < shape.cols(); col++) {
        for (int row = 0; row < shape.rows(); row++) {
          if (pattern.has(row, col)) {
            rows.add(row);
          }
        }
        numbers.add(rows.size());
      }
      numbers.addAll(rows);
    }
    return numbers.stream().map(String::valueOf).collect(joining(", "));
  }
}
