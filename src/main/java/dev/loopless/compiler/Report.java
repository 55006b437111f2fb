package dev.loopless.compiler;

import dev.loopless.c.CodeFootprint;
import dev.loopless.diff.Differentiator;
import dev.loopless.diff.Pass;
import dev.loopless.lower.Lowered;
import dev.loopless.lower.Lowering;
import dev.loopless.lower.roll.Rolling;
import dev.loopless.matrix.Failure;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Kernel.Port;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.print.Sketch;
import dev.loopless.source.Printable;
import dev.loopless.source.Span;
import dev.loopless.structure.Association;
import dev.loopless.structure.MatrixSimplifier;
import dev.loopless.uir.Op;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Tells a user where one kernel's cost is, and what the compiler decided. */
final class Report {
  private final Kernel elaborated;
  private final StringBuilder out = new StringBuilder();

  private Report(Kernel elaborated) {
    this.elaborated = elaborated;
  }

  static String of(Compilation.Function function, Options options) {
    return new Report(function.kernel()).write(function, options);
  }

  private String write(Compilation.Function function, Options options) {
    Differentiator.Result differentiated = new Stages(options).differentiated(elaborated);
    MatrixSimplifier.Result simplified = MatrixSimplifier.simplify(differentiated.kernel());
    CodeFootprint footprint = CodeFootprint.of(function.export().kernel());
    out.append(format("%s (%s)\n", elaborated.name(), elaborated.span()))
        .append(
            format(
                "  %,d operations for %s; ",
                function.operations(), options.target().name().toLowerCase(Locale.ROOT)))
        .append(
            format(
                "about %,d bytes of code and %,d of stack\n",
                footprint.codeBytes(), footprint.stackBytes()));
    if (function.export().kernel().hasLoops()) {
      out.append("  its run time depends on the data; the body of each loop is counted once\n");
    }
    section(
        "Loops and functions",
        function.export().kernel().invocations().stream().map(this::invocation).toList());
    if (function.export().kernel().isRolled()) {
      section("Scalar operations by line, estimated", lines(Rolling.profile(simplified.kernel())));
    } else {
      section("Scalar operations by line", lines(Lowering.profile(simplified.kernel())));
    }
    section("Derivatives", differentiated.passes().stream().map(this::pass).toList());
    section("Product order", simplified.associations().stream().map(this::order).toList());
    List<String> rules = new ArrayList<>();
    simplified
        .fired()
        .forEach(
            (rule, count) -> rules.add(format("%,5d × %-19s  %s", count, rule, rule.example())));
    section("Rules", rules);
    section("Results", simplified.kernel().outputs().stream().map(Report::result).toList());
    List<String> failures = new ArrayList<>();
    for (Failure failure : elaborated.failures()) {
      failures.add(
          format(
              "%d  %s: %s",
              failures.size() + 1, place(failure.span()), Printable.of(failure.message())));
    }
    section("Failures, by status", failures);
    return out.toString();
  }

  /** Prints equal rows once, as an unrolled loop repeats them. */
  private void section(String title, List<String> rows) {
    if (!rows.isEmpty()) {
      out.append("\n  " + title + "\n");
      rows.stream().distinct().forEach(row -> out.append(row.indent(4)));
    }
  }

  private List<String> lines(Map<Span, Long> profile) {
    Map<Span, Long> byLine =
        new TreeMap<>(
            Comparator.comparing((Span span) -> span.file().name()).thenComparingInt(Span::line));
    profile.forEach((span, operations) -> byLine.merge(span, operations, Long::sum));
    byLine.values().removeIf(operations -> operations == 0);
    double total = byLine.values().stream().mapToLong(Long::longValue).sum();
    List<String> rows = new ArrayList<>();
    byLine.forEach(
        (span, operations) ->
            rows.add(
                format(
                    "%,7d %3.0f%%  %s: %s",
                    operations,
                    100 * operations / total,
                    place(span),
                    Sketch.excerpt(span.file().lineText(span.line())))));
    return rows;
  }

  private String invocation(Op.Invoke call) {
    long operations = Lowered.operations(call.callee());
    String place = place(Objects.requireNonNull(call.origin()));
    long carried =
        call.callee().outputs().stream()
            .skip(1)
            .mapToLong(each -> each.buffer().type().size())
            .sum();
    if (call.rare()) {
      return format(
          "%s: the rarely taken path %s, of %,d operations",
          place, call.callee().name(), operations);
    }
    return call.repeats()
        ? format(
            "%s: a %s loop of %,d operations a turn, which carries %,d numbers",
            place, call.callee().name(), operations, carried)
        : format("%s: the function %s, of %,d operations", place, call.callee().name(), operations);
  }

  private String pass(Pass pass) {
    return format(
        "%s: %s is %s, in %s mode%s",
        place(pass.origins().get(0)),
        pass.origins().stream()
            .map(origin -> Sketch.excerpt(origin.text()))
            .distinct()
            .collect(Collectors.joining(" with ")),
        pass.shape(),
        pass.mode(),
        pass.preaccumulated() ? " with preaccumulated slopes" : "");
  }

  private String order(Association association) {
    return place(association.chain().origin())
        + ": "
        + Sketch.order(association.chain(), association.pairs());
  }

  private static String result(Port output) {
    Pattern pattern = output.value().pattern();
    if (pattern.shape().isScalar()) {
      return output.name() + ": scalar";
    }
    return format(
            "%s: %s %s, %,d of %,d entries present\n",
            output.name(),
            pattern.shape(),
            output.structure(),
            pattern.count(),
            pattern.shape().size())
        + Sketch.picture(pattern).indent(2);
  }

  private String place(Span span) {
    return (span.file().name().equals(elaborated.span().file().name())
            ? "line "
            : span.file().name() + ":")
        + span.line();
  }

  private static String format(String template, Object... arguments) {
    return String.format(Locale.ROOT, template, arguments);
  }
}
