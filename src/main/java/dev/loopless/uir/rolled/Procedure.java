package dev.loopless.uir.rolled;

import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The body of a function that loops over arrays. */
public final class Procedure {
  private final List<Area> parameters;
  private final List<Action> body;
  private final List<Detour> detours;
  private final Set<Area> areas = new LinkedHashSet<>();

  private Procedure(List<Area> parameters, List<Action> body, List<Detour> detours) {
    this.detours = detours;
    this.parameters = parameters;
    this.body = body;
    body.forEach(action -> action.forEachCell(cell -> areas.add(cell.area())));
  }

  /** A function with such a body. Its graph holds only the buffers of its parameters. */
  public static UirFunction function(
      String name,
      Target target,
      List<Area> parameters,
      List<Role> roles,
      List<Action> body,
      List<Detour> detours) {
    Graph graph = new Graph();
    List<BufferParameter> buffers = new ArrayList<>();
    for (Area area : parameters) {
      int slot = buffers.size();
      Node buffer = graph.buffer(slot, area.dtype(), area.size());
      buffers.add(new BufferParameter(area.name(), buffer, roles.get(slot)));
    }
    return new UirFunction(name, target, graph, buffers, new Procedure(parameters, body, detours));
  }

  public List<Area> parameters() {
    return parameters;
  }

  public List<Action> body() {
    return body;
  }

  public List<Detour> detours() {
    return detours;
  }

  /** Those that the body mentions, in order. */
  public Set<Area> areas() {
    return areas;
  }

  /** A function and all that it calls, each once and after its own callees. */
  public static List<UirFunction> parts(UirFunction function) {
    Set<UirFunction> found = new LinkedHashSet<>();
    collect(function, found);
    return List.copyOf(found);
  }

  private static void collect(UirFunction function, Set<UirFunction> found) {
    Procedure procedure = function.procedure();
    if (procedure != null && !found.contains(function)) {
      new Inventory(procedure).callees.forEach(callee -> collect(callee, found));
    }
    found.add(function);
  }

  /** Those of them that are straight-line, with their own callees. */
  public static List<UirFunction> straightParts(UirFunction function) {
    return parts(function).stream()
        .filter(each -> !each.isRolled())
        .flatMap(each -> each.withCallees().stream())
        .toList();
  }

  /** Whether it has a run-time loop, however deep in its callees. */
  public boolean repeats() {
    Inventory inventory = new Inventory(this);
    return inventory.repeats || inventory.callees.stream().anyMatch(UirFunction::hasLoops);
  }
}
