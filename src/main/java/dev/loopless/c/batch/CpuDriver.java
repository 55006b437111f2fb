package dev.loopless.c.batch;

import static dev.loopless.c.print.ScalarSyntax.call;

import dev.loopless.abi.Signature;
import dev.loopless.c.batch.BatchArguments.Named;
import dev.loopless.c.batch.Rows.Tile;
import dev.loopless.c.print.TranslationUnit;
import dev.loopless.uir.Batch;
import java.util.List;
import java.util.Optional;

/** A loop over whole registers of instances, which OpenMP may share out among the cores. */
final class CpuDriver implements BatchDriver {
  /** With fewer nodes to run than this, waking threads costs more than they save. */
  private static final int NODES_WORTH_THREADS = 200_000;

  private final Batch batch;
  private final Signature signature;
  private final BatchArguments arguments;
  private final String i;

  CpuDriver(Batch batch, Signature signature) {
    this.batch = batch;
    this.signature = signature;
    this.arguments = new BatchArguments(batch, signature);
    this.i = arguments.scope.fresh("i");
  }

  @Override
  public String prototype() {
    return "void " + call(batch.name(), arguments.declareAll());
  }

  @Override
  public void define(TranslationUnit unit) {
    String work =
        !batch.instance().isRolled() && StackBudget.holdsTables(batch)
            ? inLanes(unit)
            : loop(arguments.n, 1, oneAt(i, unit));
    unit.add(prototype(), ("if (" + arguments.n + " == 0) return;\n" + work).indent(2));
  }

  private String inLanes(TranslationUnit unit) {
    unit.helpers().include("string.h");
    unit.addParts(batch);
    Rows rows = new Rows(batch);
    long room = StackBudget.roomForCopies(batch);
    Optional<Tile> tile = rows.tile(room);
    String tiled = tile.map(each -> tiled(each, rows, unit)).orElse("");
    if (batch.width() == 1) {
      return arguments.setup() + tiled + loop(arguments.n, 1, arguments.lanesAt(i));
    }
    String end = arguments.scope.fresh("end");
    String cached = tiled + loop(end, batch.width(), arguments.lanesAt(i));
    return arguments.setup()
        + "const size_t %s = %s - %2$s %% %s;\n".formatted(end, arguments.n, batch.width())
        + Streaming.of(batch, signature, rows, room, unit)
            .map(
                streaming ->
                    streamed(streaming, tile, end) + " else {\n" + cached.indent(2) + "}\n")
            .orElse(cached)
        + remainder(end, rows, room, unit);
  }

  private String streamed(Streaming streaming, Optional<Tile> tile, String end) {
    String function = "ll_large_" + batch.instance().name();
    streaming.define(function, tile, tileFunction());
    return """
        if (%s) {
          #ifdef _OPENMP
          #pragma omp parallel
          #endif
          %s
        }\
        """
        .formatted(
            streaming.condition(arguments.n),
            arguments.pass(function, List.of(arguments.n, end), Named::name));
  }

  private String tileFunction() {
    return "ll_tile_" + batch.instance().name();
  }

  /** The call of a scalar function that needs no copy and no table, and gives the same bits. */
  private String oneAt(String index, TranslationUnit unit) {
    String function = "ll_one_" + batch.instance().name();
    if (batch.instance().isRolled()) {
      Gathering.define(function, batch, signature, unit);
    } else {
      unit.addInstance(function, batch);
    }
    return arguments.instanceAt(function, index);
  }

  private String tiled(Tile tile, Rows rows, TranslationUnit unit) {
    String function = tileFunction();
    new Staging(batch, signature, rows, unit).define(function, tile.pitch());
    String run =
        arguments.pass(
            function,
            List.of(arguments.n, Integer.toString(tile.size())),
            array -> array.name() + " + " + i);
    return """
        /* Rows this far apart would compete in the cache. Small processors have none, and little stack. */
        if (sizeof(size_t) >= 8 && %s %% %s == 0) {
        %s  return;
        }
        """
        .formatted(arguments.n, tile.period(), loop(arguments.n, tile.size(), run).indent(2));
  }

  private String remainder(String end, Rows rows, long room, TranslationUnit unit) {
    String n = arguments.n;
    if (rows.copyBytes(batch.width()) > room) {
      return "for (size_t %1$s = %2$s; %1$s < %3$s; %1$s++) %4$s"
          .formatted(i, end, n, oneAt(i, unit));
    }
    String function = "ll_few_" + batch.instance().name();
    new Staging(batch, signature, rows, unit).define(function, batch.width());
    return "if (%s < %s) ".formatted(end, n)
        + arguments.pass(
            function, List.of(n, n + " - " + end), array -> array.name() + " + " + end);
  }

  private String loop(String end, int step, String statement) {
    String loop =
        "for (size_t %1$s = 0; %1$s < %2$s; %1$s += %3$s) %4$s".formatted(i, end, step, statement);
    int nodes =
        batch.instance().isRolled()
            ? batch.unshared().stream().mapToInt(array -> array.buffer().type().size()).sum()
            : batch.lanes().graph().nodes().size();
    int registers = 2 + NODES_WORTH_THREADS / nodes;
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
