package dev.loopless.lower.roll;

import static java.util.Objects.requireNonNull;

import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.lower.block.BlockFunctions;
import dev.loopless.matrix.CallSite;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Kernel.Port;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Subroutine;
import dev.loopless.uir.Layout;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.uir.rolled.Action;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Datum.Cell;
import dev.loopless.uir.rolled.Detour;
import dev.loopless.uir.rolled.Procedure;
import dev.loopless.uir.rolled.Spot;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes one function, task by task. */
final class Roller {
  private final Kernel kernel;
  private final Signature signature;
  private final Pieces pieces;
  private final Needs needs;
  private final Payoff payoff;
  private final Repeats repeats;
  private final Agenda agenda;
  private final List<Area> parameters = new ArrayList<>();
  private final List<Action> out = new ArrayList<>();
  private final Spots spots = new Spots();
  private final Sweeps sweeps;
  private final @Nullable BlockSweeps blocks;
  private final Systems systems;
  private final Outputs outputs;

  /** For a square matrix, the view that mirrors its upper triangle. */
  private final Map<Expr, Expr> mirrors = new HashMap<>();

  private int taskIndex;

  Roller(Kernel kernel, Signature signature, Payoff payoff, Pieces pieces, boolean inPlace) {
    this.kernel = kernel;
    this.signature = signature;
    this.pieces = pieces;
    this.payoff = payoff;
    needs = payoff.needs();
    repeats = payoff.repeats();
    agenda = new Agenda(kernel, needs, payoff, repeats);
    signature
        .parameters()
        .forEach(each -> parameters.add(Area.parameter(each.name(), each.dtype(), each.size())));
    BlockFunctions functions = pieces.blocks();
    blocks = functions == null ? null : new BlockSweeps(needs, spots, agenda.fused, functions, out);
    sweeps = new Sweeps(needs, spots, agenda.fused, pieces, blocks, out);
    systems = new Systems(spots, sweeps, pieces.solvers(), out);
    outputs = new Outputs(kernel, signature, parameters, agenda, inPlace);
  }

  /** Whether the function would do no more than call one straight-line piece. */
  boolean isAllStraight() {
    return agenda.tasks.stream().allMatch(task -> task.kind == Agenda.Kind.STRAIGHT);
  }

  UirFunction write(String name) {
    placeInputs();
    Expr.reachable(kernel.results()).stream()
        .filter(Roller::isMirror)
        .forEach(view -> mirrors.put(view.operand(0), view));
    Map<Agenda.Task, Supplier<Action>> calls = calls();
    for (Agenda.Task task : agenda.tasks) {
      switch (task.kind) {
        case STRAIGHT -> out.add(new StraightWork(kernel, needs, spots, pieces).call(task));
        case LOOPS -> loops(task.matrices.get(task.matrices.size() - 1));
        case REPEAT -> out.add(requireNonNull(calls.get(task)).get());
        case CALL -> call(task.matrices);
      }
      taskIndex++;
    }
    boolean forSize = blocks == null;
    outputs.finish(spots, sweeps, out, /* saves= */ forSize);
    int alignment = forSize ? 1 : pieces.target().lanes(kernel.graph().floatType());
    List<Action> body =
        Pooling.tables(Rerolling.of(Pooling.tables(Pooling.scratch(out, alignment))));
    List<Role> roles = signature.parameters().stream().map(Parameter::role).toList();
    List<Detour> detours = forSize ? List.of() : outputs.detours(body);
    return Procedure.function(name, pieces.target(), parameters, roles, body, detours);
  }

  private void placeInputs() {
    for (int slot = 0; slot < kernel.inputs().size(); slot++) {
      Port port = kernel.inputs().get(slot);
      Parameter stored = signature.parameters().get(slot);
      BitSet present =
          port.structure() == Structure.IDENTITY ? new BitSet() : Needs.present(port.value());
      for (int entry : present.stream().toArray()) {
        int cell = stored.cell(stored.cell(entry) < 0 ? stored.shape().mirror(entry) : entry);
        spots.put(port.value(), entry, new Spot(parameters.get(slot), cell));
      }
    }
  }

  private static boolean isMirror(Expr expr) {
    Shape shape = expr.shape();
    return expr.op() instanceof Op.Gather gather
        && expr.operands().size() == 1
        && shape.isSquare()
        && shape.equals(expr.operand(0).shape())
        && Needs.present(expr).stream()
            .allMatch(at -> gather.picks().entry(at) == Math.max(at, shape.mirror(at)));
  }

  private Map<Agenda.Task, Supplier<Action>> calls() {
    Map<Agenda.Task, Supplier<Action>> calls = new HashMap<>();
    for (Repeats.Group group : repeats.groups()) {
      List<Agenda.Task> tasks =
          group.stretches().stream().map(stretch -> agenda.taskOf(stretch.get(0))).toList();
      RepeatedWork work =
          new RepeatedWork(
              kernel,
              group,
              needs,
              tasks.stream().map(task -> task.exports).toList(),
              entry ->
                  entry.matrix().op() instanceof Op.Input
                      ? spots.of(entry).offset()
                      : entry.index(),
              body -> callee(body, /* inPlace= */ false));
      for (int index = 0; index < tasks.size(); index++) {
        int stretch = index;
        calls.put(tasks.get(index), () -> work.call(stretch, spots, sweeps));
      }
    }
    return calls;
  }

  private UirFunction callee(Kernel body, boolean inPlace) {
    Payoff inner = payoff.of(new Needs(body.results()));
    Roller roller = new Roller(body, Signature.of(body, Layout.COL), inner, pieces, inPlace);
    return roller.isAllStraight() ? pieces.straight(body) : roller.write(pieces.freshName());
  }

  /** A loop runs its body in place, on copies of the values that it starts from. */
  private void call(List<Expr> results) {
    CallSite site = CallSite.of(results.get(0));
    Subroutine subroutine = site.callee();
    UirFunction function =
        pieces.subroutine(subroutine, () -> callee(subroutine.body(), subroutine.isLoop()));
    List<Cell> cells = new ArrayList<>();
    for (Expr argument : site.arguments()) {
      cells.add(
          cells.size() < subroutine.carried() ? sweeps.copied(argument) : sweeps.whole(argument));
    }
    for (Expr result : subroutine.body().results()) {
      int index = cells.size() - site.arguments().size();
      cells.add(
          subroutine.isLoop()
              ? cells.get(index)
              : Area.scratch(result.dtype(), result.shape().size()).at(0));
    }
    Action.Call call = new Action.Call(function, List.copyOf(cells));
    out.add(
        subroutine.isLoop()
            ? new Action.Repeat(cells.get(0), call, subroutine.body().span())
            : call);
    for (Expr result : results) {
      Area area = cells.get(site.arguments().size() + ((Op.Call) result.op()).result()).area();
      Needs.present(result).stream()
          .forEach(entry -> spots.put(result, entry, new Spot(area, entry)));
    }
  }

  private void loops(Expr matrix) {
    switch (payoff.loops(matrix)) {
      case ENTRIES -> sweep(matrix);
      case BLOCKS -> sweepInBlocks(matrix);
      case SUM -> new Totals(spots, sweeps, out).sum(matrix);
      case NORM -> new Totals(spots, sweeps, out).norm(matrix);
      case SOLVE -> systems.solve(matrix, ((Op.Solve) matrix.op()).method());
      case DETERMINANT -> systems.determinant(matrix, (Op.Determinant) matrix.op());
      case CHOLESKY_FACTOR -> systems.choleskyFactor(matrix);
      case POSITIVE_DEFINITE -> systems.positiveDefinite(matrix);
      case NONE -> throw new IllegalArgumentException(matrix + " has no loops");
    }
  }

  private void sweep(Expr matrix) {
    Shape shape = matrix.shape();
    BitSet needed = needs.of(matrix);
    Map<Integer, EntryPlan> plans = new LinkedHashMap<>();
    needed.stream().forEach(entry -> plans.put(entry, sweeps.computing(matrix, entry)));
    Expr mirror = mirror(matrix);
    IntFunction<List<Spot>> claimed = outputs.claim(matrix, plans, taskIndex);
    IntFunction<List<Spot>> targets = claimed == null ? fresh(matrix, mirror != null) : claimed;
    List<Sweeps.Job> jobs = new ArrayList<>();
    plans.forEach(
        (entry, plan) ->
            jobs.add(
                new Sweeps.Job(shape.row(entry), shape.col(entry), plan, targets.apply(entry))));
    remember(matrix, mirror, targets);
    sweeps.emit(jobs);
  }

  private void sweepInBlocks(Expr matrix) {
    Expr mirror = mirror(matrix);
    IntFunction<List<Spot>> claimed = outputs.claim(matrix, needs.of(matrix));
    remember(matrix, mirror, requireNonNull(blocks).compute(matrix, claimed, mirror != null));
  }

  /** The symmetric matrix that shows this one, if no more than its upper triangle is needed. */
  private @Nullable Expr mirror(Expr matrix) {
    Shape shape = matrix.shape();
    return needs.of(matrix).stream().allMatch(at -> shape.row(at) <= shape.col(at))
        ? mirrors.get(matrix)
        : null;
  }

  private void remember(Expr matrix, @Nullable Expr mirror, IntFunction<List<Spot>> targets) {
    for (int entry : needs.of(matrix).stream().toArray()) {
      List<Spot> to = targets.apply(entry);
      spots.put(matrix, entry, to.get(0));
      if (mirror != null && to.size() > 1) {
        spots.put(mirror, matrix.shape().mirror(entry), to.get(1));
      }
    }
  }

  /** Both triangles of a symmetric matrix are stored, so that products can walk along it. */
  private IntFunction<List<Spot>> fresh(Expr matrix, boolean mirrored) {
    Shape shape = matrix.shape();
    BitSet stored = (BitSet) needs.of(matrix).clone();
    if (mirrored) {
      needs.of(matrix).stream().forEach(entry -> stored.set(shape.mirror(entry)));
    }
    IntFunction<Spot> spot = Spots.fresh(matrix, stored);
    return at ->
        mirrored ? List.of(spot.apply(at), spot.apply(shape.mirror(at))) : List.of(spot.apply(at));
  }
}
