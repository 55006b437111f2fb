package dev.loopless.c.print;

import dev.loopless.c.name.CScope;
import dev.loopless.c.schedule.Dataflow;
import dev.loopless.uir.Memory.Address;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Target;
import dev.loopless.uir.Type;
import dev.loopless.uir.UirFunction.Role;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Loads and stores in C, and the hints that make them faster. */
final class Accesses {
  private final Dataflow flow;
  private final CScope scope;
  private final CellIndexing indexing;
  private final CTypes types;
  private final Intrinsics intrinsics;
  private final CDialect dialect;
  private final Expressions expressions;
  private final BodyLines lines;
  private final Map<Node, Set<Integer>> loaded = new HashMap<>();

  /** The status, once it is stored. The schedule puts that before every store into an output. */
  private @Nullable Node status;

  private boolean returnsStatus;

  Accesses(
      Target target,
      Dataflow flow,
      CScope scope,
      CellIndexing indexing,
      CTypes types,
      Expressions expressions,
      BodyLines lines) {
    this.flow = flow;
    this.scope = scope;
    this.indexing = indexing;
    this.types = types;
    this.intrinsics = types.intrinsics();
    this.dialect = CDialect.of(target);
    this.expressions = expressions;
    this.lines = lines;
  }

  /** The expression that reads a view, or copies its one cell to all lanes of a type. */
  String load(Node view, Type type) {
    Address address = flow.address(view);
    if (dialect == CDialect.GNU && flow.role(view) == Role.INPUT) {
      keepApart(address);
    }
    return type.isVector() && view.type().count() == 1
        ? expressions.broadcast(type, cell(view, 0))
        : load(k -> cell(view, k), type);
  }

  /** The expression that reads neighbouring cells, given the C of each. */
  String load(IntFunction<String> cells, Type type) {
    if (!type.isVector()) {
      return cells.apply(0);
    }
    if (types.isStruct(type)) {
      return "*(const " + types.name(type) + " *)&" + cells.apply(0);
    }
    if (type.dtype().isFloat()) {
      return intrinsics.load(type, "&" + cells.apply(0));
    }
    return types.gather(type, Expressions.each(type, cells));
  }

  void store(Node view, Node value) {
    if (flow.role(view) == Role.STATUS) {
      storeStatus(view, value);
    } else if (status != null && status.type().isVector()) {
      storeUnlessFailed(view, value, status);
    } else {
      storeAll(view, value);
    }
  }

  /** Ends the function. */
  void finish() {
    if (returnsStatus) {
      lines.add("return 0;");
    }
  }

  private void storeStatus(Node view, Node code) {
    status = code;
    returnsStatus = !indexing.isStrided(flow.address(view).memory());
    if (!returnsStatus) {
      storeAll(view, code);
    }
    if (!code.type().isVector()) {
      String name = expressions.name(code);
      lines.add("if (" + name + " != 0) return" + (returnsStatus ? " (int)" + name : "") + ";");
    }
  }

  /** The lanes of failed instances keep what they hold. */
  private void storeUnlessFailed(Node view, Node value, Node codes) {
    Type type = value.type();
    if (types.isRegister(type) && type.dtype().isFloat()) {
      String place = "&" + cell(view, 0);
      String kept =
          expressions.whereNonzero(
              codes, type, intrinsics.load(type, place), expressions.name(value));
      lines.add(intrinsics.store(type, place, kept) + ";");
      return;
    }
    for (int k = 0; k < type.count(); k++) {
      lines.add(
          "if (%s == 0) %s = %s;"
              .formatted(expressions.lane(codes, k), cell(view, k), expressions.lane(value, k)));
    }
  }

  private void storeAll(Node view, Node value) {
    store(k -> cell(view, k), value);
  }

  void store(IntFunction<String> cells, Node value) {
    Type type = value.type();
    if (types.isStruct(type)) {
      lines.add(
          "*("
              + types.name(type)
              + " *)&"
              + cells.apply(0)
              + " = "
              + expressions.name(value)
              + ";");
    } else if (type.isVector() && type.dtype().isFloat()) {
      lines.add(intrinsics.store(type, "&" + cells.apply(0), expressions.name(value)) + ";");
    } else {
      for (int k = 0; k < type.count(); k++) {
        lines.add(cells.apply(k) + " = " + expressions.lane(value, k) + ";");
      }
    }
  }

  String cell(Node view, int lane) {
    Address address = flow.address(view);
    String array = expressions.name(address.memory());
    int offset = address.offset() + lane;
    if (flow.role(view) == Role.VALUE) {
      return array;
    }
    if (address.memory().op() instanceof Op.Buffer
        && scope.place(address.memory()).isScalarField()) {
      return scope.place(address.memory()).expression();
    }
    if (address.variable() == null) {
      return array + "[" + indexing.index(address.memory(), offset) + "]";
    }
    return array
        + "["
        + expressions.name(address.variable())
        + (offset == 0 ? "" : " + " + offset)
        + "]";
  }

  /** The offset was proved in range only if, say, no divisor is 0, so the C checks it again. */
  String runTimeOffset(Node view) {
    Node outer = view.operand(0);
    Node variable = flow.address(outer).variable();
    return (variable == null ? "" : expressions.name(variable) + " + ")
        + expressions.bounded(view.operand(1), outer.type().count() - view.type().count());
  }

  /**
   * A batch walks along more rows at once than a processor's own prefetcher can follow. The address
   * is computed as an integer, since it may lie past the array; a prefetch there does nothing.
   */
  void prefetch(Node node, Helpers helpers) {
    Node view = flow.accessedView(node);
    if (indexing.width() > 1 && view != null && indexing.isStrided(flow.address(view).memory())) {
      String body = "__builtin_prefetch((const void *)((uintptr_t)row + 256), 0, 2);";
      lines.add(
          helpers.function("void", "ll_ahead", "const void *row", body)
              + "(&"
              + cell(view, 0)
              + ");");
    }
  }

  /**
   * A C compiler would merge two loads from one address, and then spill the value in between. An
   * empty assembly statement that may have changed the pointer prevents that, and costs nothing.
   */
  private void keepApart(Address address) {
    Set<Integer> offsets = loaded.computeIfAbsent(address.memory(), memory -> new HashSet<>());
    if (offsets.contains(address.offset())) {
      offsets.clear();
      String pointer = scope.place(address.memory()).variable();
      lines.add("__asm__(\"\" : \"+r\"(" + pointer + "));");
    }
    offsets.add(address.offset());
  }
}
