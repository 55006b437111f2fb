package dev.loopless.c.batch;

import static dev.loopless.c.print.ScalarSyntax.call;

import dev.loopless.c.print.Unit;
import dev.loopless.uir.Batch;
import java.util.List;

/** A loop over whole registers of instances, which OpenMP may share out among the cores. */
final class CpuDriver implements Driver {
  /** With fewer statements to run than this, waking threads costs more than they save. */
  private static final int STATEMENTS_WORTH_THREADS = 200_000;

  private final Batch batch;
  private final Arguments arguments;

  CpuDriver(Batch batch) {
    this.batch = batch;
    this.arguments = new Arguments(batch);
  }

  @Override
  public String prototype() {
    return "void " + call(batch.name(), arguments.declare(arguments.all));
  }

  @Override
  public void define(Unit unit) {
    unit.addParts(batch);
    String n = arguments.n;
    String body = "if (" + n + " == 0) return;\n" + arguments.setup();
    if (batch.width() == 1) {
      body += loop("0", n);
    } else {
      String few = Remainder.define(batch, unit);
      String end = arguments.scope.fresh("end");
      body +=
          "const size_t %s = %s - %2$s %% %s;\n".formatted(end, n, batch.width())
              + loop("0", end)
              + "if (%s < %s) ".formatted(end, n)
              + arguments.pass(
                  few, List.of(n, n + " - " + end), array -> array.name() + " + " + end);
    }
    unit.add(prototype(), body.indent(2));
  }

  private String loop(String start, String end) {
    String i = arguments.scope.fresh("i");
    String loop =
        "for (size_t %1$s = %2$s; %1$s < %3$s; %1$s += %4$s) %5$s"
            .formatted(i, start, end, batch.width(), arguments.lanesAt(i));
    int registers = 2 + STATEMENTS_WORTH_THREADS / (1 + batch.lanes().graph().nodes().size());
    // OpenMP's own "if" clause would still call its run-time library for every small batch.
    return """
        #ifdef _OPENMP
        if (%s >= %s) {
          #pragma omp parallel for schedule(static)
          %3$s
        } else
        #endif
        %3$s
        """
        .formatted(arguments.n, registers * batch.width(), loop);
  }
}
