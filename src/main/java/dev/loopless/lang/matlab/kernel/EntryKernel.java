package dev.loopless.lang.matlab.kernel;

import dev.loopless.front.api.Elaboration;
import dev.loopless.front.value.Cell;
import dev.loopless.lang.matlab.value.Alternatives;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Failure;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.KernelRunner;
import dev.loopless.matrix.SourceCall;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The kernel of a function, with what {@code run} needs to put its results together again.
 *
 * @param initializer makes the first value of what the kernel updates, if it updates anything
 * @param isRunnable whether the examples have values
 * @param forms see {@link Outputs#forms}
 */
record EntryKernel(
    Kernel kernel,
    SourceCall call,
    @Nullable Kernel initializer,
    boolean isRunnable,
    Map<String, List<Alternatives.Case>> forms) {
  List<Kernel> kernels() {
    return initializer == null ? List.of(kernel) : List.of(kernel, initializer);
  }

  /** Makes the first call, and hands on its results or returns its failure. */
  Optional<Diagnostic> run(KernelRunner evaluator, Consumer<Elaboration.Result> results) {
    List<Values> written =
        kernel.written().isEmpty() ? List.of() : evaluator.evaluate(kernel, call.example());
    int status = kernel.status() == null ? 0 : (int) written.get(written.size() - 1).get(0);
    if (status != 0) {
      Failure failure = kernel.failures().get(status - 1);
      return Optional.of(Diagnostic.error(failure.span(), failure.message()));
    }
    Map<String, Values> numbers = new HashMap<>();
    for (int at = 0; at < kernel.outputs().size(); at++) {
      numbers.put(kernel.outputs().get(at).name(), written.get(at));
    }
    ResultText printer = new ResultText(numbers, arisenForms(evaluator));
    call.results()
        .forEach(
            part -> results.accept(asJson -> asJson ? printer.json(part) : printer.display(part)));
    return Optional.empty();
  }

  /** The form that MATLAB would give each array for which run time decides that. */
  private Map<String, Datum> arisenForms(KernelRunner evaluator) {
    Graph graph = kernel.graph();
    List<Kernel.Port> tests =
        forms.values().stream()
            .flatMap(List::stream)
            .map(
                each ->
                    each.condition().cell(0) instanceof Cell.Entry cell
                        ? graph.scalar(new Entry(cell.source(), cell.index()))
                        : graph.scalar(DType.BOOL, (double) each.condition().cell(0).bits()))
            .map(test -> new Kernel.Port("test", kernel.span(), test, Structure.DENSE, false))
            .toList();
    Iterator<Values> truths =
        (tests.isEmpty()
                ? List.<Values>of()
                : evaluator.evaluate(kernel.withOutputs(tests), call.example()))
            .iterator();
    Map<String, Datum> arisen = new HashMap<>();
    forms.forEach(
        (path, cases) -> {
          for (Alternatives.Case each : cases) {
            if (truths.next().get(0) != 0) {
              arisen.put(path, each.value());
            }
          }
        });
    return arisen;
  }
}
