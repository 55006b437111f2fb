package dev.loopless.c.print;

import dev.loopless.c.name.Scope;
import dev.loopless.c.schedule.Address;
import dev.loopless.c.schedule.Dataflow;
import dev.loopless.c.schedule.Schedule;
import dev.loopless.c.schedule.Step;
import dev.loopless.uir.Kernel;
import dev.loopless.uir.Kernel.Role;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The statements of a kernel's function, one for each step of its schedule. */
final class Body {
  /** Arrays past this total live in thread-local storage, since a stack may be small. */
  private static final long MOST_STACK_BYTES = 128 * 1024;

  /** Arrays up to this size are not counted: compilers take them apart and reuse their room. */
  private static final long SMALL_ARRAY_BYTES = 256;

  private final StringBuilder text = new StringBuilder();
  private final Dataflow flow;
  private final Scope scope;
  private final Types types;
  private final Intrinsics intrinsics;
  private final Expressions expressions;
  private final Dialect dialect;
  private final Indexing indexing;
  private final Map<Node, Set<Integer>> loaded = new HashMap<>();
  private String indent = "  ";
  private long stackBytes;

  private Body(Kernel kernel, Dataflow flow, Scope scope, Helpers helpers, Indexing indexing) {
    this.indexing = indexing;
    this.flow = flow;
    this.scope = scope;
    this.types = new Types(kernel.target(), helpers, flow.needed());
    this.intrinsics = Intrinsics.of(kernel.target());
    this.expressions = new Expressions(kernel.graph().nodes().size(), types, intrinsics, helpers);
    this.dialect = Dialect.of(kernel.target());
  }

  /** The lines between the function's braces. */
  static CharSequence print(Kernel kernel, Scope scope, Helpers helpers, Indexing indexing) {
    Schedule schedule = Schedule.of(kernel);
    Body body = new Body(kernel, schedule.flow(), scope, helpers, indexing);
    body.nameMemory(kernel);
    for (Step step : schedule.steps()) {
      if (step.node().op() == Plain.FALLBACK) {
        body.branch(step);
      } else {
        body.statement(step.node());
        body.prefetch(step.node(), helpers);
      }
    }
    return body.text;
  }

  private void nameMemory(Kernel kernel) {
    Set<Node> used = new HashSet<>();
    for (Node node : flow.needed()) {
      if (node.op() instanceof Op.Buffer) {
        used.add(node);
      }
    }
    for (int i = 0; i < kernel.parameters().size(); i++) {
      Node buffer = kernel.parameters().get(i).buffer();
      expressions.bind(buffer, scope.parameters().get(i));
      if (!used.contains(buffer)) {
        line("(void)" + expressions.name(buffer) + ";");
      }
    }
    for (Node node : flow.needed()) {
      if (node.op() == Plain.ALLOC) {
        allocate(node);
      } else if (flow.isPassedByValue(node)) {
        expressions.bind(node, cell(node.operand(0), 0));
      }
    }
  }

  private void allocate(Node scratch) {
    Type type = scratch.type();
    String name = scope.temporary();
    if (fitsStack(type)) {
      line(ScalarSyntax.type(type.dtype()) + " " + name + "[" + type.size() + "] = {0};");
      expressions.bind(scratch, name);
    } else {
      String zeros = scope.temporary();
      line("static " + types.struct(type) + " " + zeros + ";");
      declareOffStack(type, name, zeros);
      expressions.bind(scratch, name + ".lane");
    }
  }

  private void branch(Step step) {
    Node node = step.node();
    String name = scope.temporary();
    String rarely = expressions.any(node.operand(0));
    line(types.name(node.type()) + " " + name + " = " + expressions.name(node.operand(2)) + ";");
    line(
        "if (" + (dialect == Dialect.GNU ? "__builtin_expect(" + rarely + ", 0)" : rarely) + ") {");
    indent = "    ";
    for (Node member : step.slowArm()) {
      statement(member);
    }
    line(name + " = " + expressions.of(node) + ";");
    indent = "  ";
    line("}");
    expressions.bind(node, name);
  }

  private void statement(Node node) {
    if (node.op() == Plain.STORE) {
      store(node.operand(0), node.operand(1));
      return;
    }
    Node view = flow.accessedView(node);
    if (view != null && dialect == Dialect.GNU && flow.readsInput(node)) {
      keepApart(flow.address(view));
    }
    String name = scope.temporary();
    if (node.op() == Plain.SHRINK) {
      line("const int32_t " + name + " = " + runTimeOffset(node) + ";");
    } else if (types.isStruct(node.type()) && !fitsStack(node.type())) {
      declareOffStack(node.type(), name, value(node));
    } else {
      line("const " + types.name(node.type()) + " " + name + " = " + value(node) + ";");
    }
    expressions.bind(node, name);
  }

  /**
   * A batch walks along more rows at once than a processor's own prefetcher can follow. The address
   * is computed as an integer, since it may lie past the array; a prefetch there does nothing.
   */
  private void prefetch(Node node, Helpers helpers) {
    Node view = flow.accessedView(node);
    if (dialect == Dialect.GNU && view != null && indexing.isStrided(flow.address(view).memory())) {
      String body = "__builtin_prefetch((const void *)((uintptr_t)row + 256), 0, 2);";
      line(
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
      line("__asm__(\"\" : \"+r\"(" + expressions.name(address.memory()) + "));");
    }
    offsets.add(address.offset());
  }

  /** Bounds were proved only of runs without an error, so C keeps to them by itself. */
  private String runTimeOffset(Node view) {
    Node outer = view.operand(0);
    Node variable = flow.address(outer).variable();
    return (variable == null ? "" : expressions.name(variable) + " + ")
        + expressions.bounded(view.operand(1), outer.type().count() - view.type().count());
  }

  private String value(Node node) {
    Node view = flow.accessedView(node);
    Type type = node.type();
    if (view == null) {
      return expressions.of(node);
    }
    if (!type.isVector()) {
      return cell(view, 0);
    }
    if (view.type().count() == 1) {
      return expressions.broadcast(type, cell(view, 0));
    }
    if (types.isStruct(type)) {
      return "*(const " + types.name(type) + " *)&" + cell(view, 0);
    }
    if (type.dtype().isFloat()) {
      return intrinsics.load(type, "&" + cell(view, 0));
    }
    List<String> lanes = new ArrayList<>();
    for (int k = 0; k < type.size(); k++) {
      lanes.add(cell(view, k));
    }
    return types.gather(type, lanes);
  }

  private void store(Node view, Node value) {
    Type type = value.type();
    if (types.isStruct(type)) {
      line(
          "*(" + types.name(type) + " *)&" + cell(view, 0) + " = " + expressions.name(value) + ";");
    } else if (type.isVector() && type.dtype().isFloat()) {
      line(intrinsics.store(type, "&" + cell(view, 0), expressions.name(value)) + ";");
    } else {
      for (int k = 0; k < type.count(); k++) {
        line(cell(view, k) + " = " + expressions.lane(value, k) + ";");
      }
    }
  }

  private String cell(Node view, int lane) {
    Address address = flow.address(view);
    String array = expressions.name(address.memory());
    int offset = address.offset() + lane;
    if (flow.role(address.memory()) == Role.VALUE) {
      return array;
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

  private boolean fitsStack(Type array) {
    long bytes = (long) array.size() * array.dtype().bits() / Byte.SIZE;
    if (bytes <= SMALL_ARRAY_BYTES || dialect == Dialect.CUDA) {
      return true;
    }
    stackBytes += bytes;
    return stackBytes <= MOST_STACK_BYTES;
  }

  private void declareOffStack(Type array, String name, String value) {
    line("static _Thread_local " + types.struct(array) + " " + name + ";");
    line(name + " = " + value + ";");
  }

  private void line(String statement) {
    text.append(indent).append(statement).append('\n');
  }
}
