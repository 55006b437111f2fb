package dev.loopless.lower;

import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.lower.elementary.Inlined;
import dev.loopless.lower.emit.Emitter;
import dev.loopless.lower.expand.Expander;
import dev.loopless.lower.pack.Machine;
import dev.loopless.lower.pack.Plan;
import dev.loopless.lower.pack.Planner;
import dev.loopless.lower.partition.Partition;
import dev.loopless.lower.partition.Profile;
import dev.loopless.lower.validate.Validator;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Subroutine;
import dev.loopless.source.Span;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Node;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lowers a differentiated kernel. Each port becomes a buffer of its own dtype. */
public final class Lowering {
  /** What kind of code is made. */
  enum Style {
    SCALAR,
    PACKED,
    /** Scalar, and to be widened so that each lane of a vector runs an instance. */
    FOR_LANES
  }

  private Lowering() {}

  /**
   * Lowers for a target.
   *
   * @param name the function's name in C
   */
  public static Lowered lower(Kernel kernel, String name, Target target, Layout layout) {
    Style style = target.hasVectors() ? Style.PACKED : Style.SCALAR;
    int lanes = target.lanes(kernel.graph().floatType());
    Kernel laidOut = style == Style.PACKED ? new CarriedLayout(lanes).applyTo(kernel) : kernel;
    return lower(laidOut, name, target, layout, style, new Callees(target, style));
  }

  /** Lowers for a target's scalar instructions alone, as the body of a batch needs. */
  public static Lowered lowerToScalars(Kernel kernel, String name, Target target, Layout layout) {
    Style style = target.hasVectors() ? Style.FOR_LANES : Style.SCALAR;
    return lower(kernel, name, target, layout, style, new Callees(target, style));
  }

  /** The scalar operations that each piece of source text costs, before any are packed. */
  public static Map<Span, Long> profile(Kernel kernel) {
    List<Kernel> bodies = new ArrayList<>(List.of(kernel));
    Subroutine.calledBy(kernel.results()).forEach(callee -> bodies.add(callee.body()));
    Map<Span, Long> operations = new LinkedHashMap<>();
    for (Kernel body : bodies) {
      Profile.of(scalars(body, Signature.of(body, Layout.COL), /* forLanes= */ false))
          .forEach((span, count) -> operations.merge(span, count, Long::sum));
    }
    return operations;
  }

  static Lowered lower(
      Kernel kernel, String name, Target target, Layout layout, Style style, Callees callees) {

    Signature signature = Signature.of(kernel, layout);
    Machine machine = new Machine(target, kernel.graph().floatType());
    Plan plan =
        style == Style.PACKED
            ? vectorPlan(kernel, signature, machine)
            : Plan.scalar(scalars(kernel, signature, /* forLanes= */ false), machine);

    Graph graph = new Graph();
    List<BufferParameter> parameters = new ArrayList<>();
    int inputs = kernel.inputs().size();
    for (Parameter each : signature.parameters()) {
      Node buffer = graph.buffer(parameters.size(), each.dtype(), each.size());
      parameters.add(new BufferParameter(each.name(), buffer, each.role()));
    }
    List<Node> buffers = parameters.stream().map(BufferParameter::buffer).toList();
    Map<Node, Inlined> inlined =
        Emitter.emit(
            plan,
            machine,
            graph,
            buffers.subList(0, inputs),
            buffers.subList(inputs, buffers.size()),
            callees::of);
    Lowered lowered = new Lowered(new UirFunction(name, target, graph, parameters), signature);
    Validator.check(kernel, signature, plan.expansion(), lowered.kernel(), inlined);
    return lowered;
  }

  private static Partition scalars(Kernel kernel, Signature signature, boolean forLanes) {
    return Partition.of(Expander.expand(kernel, signature, forLanes));
  }

  /**
   * Plans with rows of tangents kept regular for the lanes. If that is no faster than scalars, the
   * rows may be mere copies, so a plan with every scalar folded is tried too.
   */
  private static Plan vectorPlan(Kernel kernel, Signature signature, Machine machine) {
    Partition rows = scalars(kernel, signature, /* forLanes= */ true);
    Plan regular = Planner.plan(rows, machine);
    if (Expander.marks(kernel).isEmpty() || regular.cost() < Planner.scalarCost(rows, machine)) {
      return regular;
    }
    Plan folded = Planner.plan(scalars(kernel, signature, /* forLanes= */ false), machine);
    return regular.cost() < folded.cost() ? regular : folded;
  }
}
