package dev.loopless.c.print;

import dev.loopless.c.name.CScope;
import dev.loopless.c.schedule.Dataflow;
import dev.loopless.c.schedule.Schedule;
import dev.loopless.c.schedule.Statement;
import dev.loopless.c.schedule.Temporaries;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The statements of a kernel's function, one for each step of its schedule. */
final class Body {

  private final BodyLines lines = new BodyLines();
  private final SourceMarks marks;
  private final Dataflow flow;
  private final CScope scope;
  private final CDialect dialect;
  private final CTypes types;
  private final Roundings roundings;
  private final HeldLoads held;
  private final Expressions expressions;
  private final Accesses accesses;
  private final CVariables storage;
  private final CallStatements calls;

  private Body(
      UirFunction kernel,
      Dataflow flow,
      List<Statement> statements,
      CScope scope,
      Helpers helpers,
      CellIndexing indexing) {
    this.flow = flow;
    this.scope = scope;
    dialect = CDialect.of(kernel.target());
    types = new CTypes(kernel.target(), helpers, flow.needed());
    roundings = new Roundings(kernel, flow, types, helpers);
    held = new HeldLoads(kernel.target(), statements, flow);
    expressions = new Expressions(kernel, types, roundings, helpers);
    accesses = new Accesses(kernel.target(), flow, scope, indexing, types, expressions, lines);
    marks = new SourceMarks(kernel.graph().sources(), statements, scope, lines);
    List<Temporaries.Temporary> targets =
        new Temporaries(statements, flow, marks::variable).inOrder();
    storage = new CVariables(dialect, types, scope, lines, targets);
    calls = new CallStatements(flow, helpers, dialect, expressions, accesses, storage, lines);
  }

  /** The lines between the function's braces. */
  static CharSequence print(
      UirFunction kernel, CScope scope, Helpers helpers, CellIndexing indexing) {
    Schedule schedule = Schedule.of(kernel);
    List<Statement> statements = schedule.statements();
    Body body = new Body(kernel, schedule.flow(), statements, scope, helpers, indexing);
    body.nameMemory(kernel);
    body.alignSpills(kernel.target(), schedule, helpers);
    for (int position = 0; position < statements.size(); position++) {
      Statement step = statements.get(position);
      body.marks.open(position);
      if (step.node().op() == Plain.FALLBACK) {
        body.branch(step);
      } else {
        body.statement(step.node(), body.held.at(position));
        body.marks.close(step.node());
        body.accesses.prefetch(step.node(), helpers);
      }
    }
    body.accesses.finish();
    return body.lines.text();
  }

  private void nameMemory(UirFunction kernel) {
    Set<String> unused = new LinkedHashSet<>(scope.members());
    for (int i = 0; i < kernel.parameters().size(); i++) {
      Node buffer = kernel.parameters().get(i).buffer();
      expressions.bind(buffer, scope.place(i).asArgument());
      if (flow.needs(buffer)) {
        unused.remove(scope.place(i).variable());
      }
    }
    unused.forEach(name -> lines.add("(void)" + name + ";"));
    for (Node node : flow.needed()) {
      if (node.op() == Plain.ALLOC) {
        expressions.bind(node, storage.scratch(node.type()));
      } else if (flow.isPassedByValue(node)) {
        expressions.bind(node, accesses.cell(node.operand(0), 0));
      }
    }
  }

  /**
   * Clang spills to a stack that is aligned to 16 bytes only, where a wide vector may straddle two
   * cache lines. One aligned variable makes it align them all.
   */
  private void alignSpills(Target target, Schedule schedule, Helpers helpers) {
    int bytes = target.lanes(DType.F64) * Long.BYTES;
    if (bytes > 16
        && schedule.spills().stores() > target.registers()
        && flow.needed().stream().anyMatch(node -> node.type().isVector())) {
      String body =
          """
          #if defined(__clang__)
          char aligned __attribute__((aligned(%d)));
          __asm__ __volatile__("" : "=m"(aligned));
          #endif"""
              .formatted(bytes);
      lines.add(helpers.function("void", "ll_align_stack" + bytes, "void", body) + "();");
    }
  }

  private void branch(Statement step) {
    Node node = step.node();

    String any = expressions.any(node.operand(0));
    String name = storage.assign(expressions.name(node.operand(2)));
    storage.declareAhead(step.slowArm().size());
    lines.open("if (" + (dialect == CDialect.GNU ? "__builtin_expect(" + any + ", 0)" : any) + ")");
    for (Node member : step.slowArm()) {
      statement(member, /* isHeld= */ false);
    }
    lines.add(name + " = " + expressions.of(node) + ";");
    lines.close();
    expressions.bind(node, name);
  }

  private void statement(Node node, boolean isHeld) {
    Node view = flow.accessedView(node);
    if (node.op() == Plain.STORE) {
      accesses.store(node.operand(0), node.operand(1));
    } else if (node.op() instanceof Op.Invoke invoke) {
      calls.invoke(node, invoke);
    } else if (node.op() instanceof Op.Result result) {
      expressions.bind(node, storage.assign(calls.result(node, result)));
    } else if (node.op() == Plain.SHRINK) {
      expressions.bind(node, storage.assign(accesses.runTimeOffset(node)));
    } else if (node.is(ScalarOp.WHERE) && !node.type().isVector() && storage.reusesNext()) {
      expressions.bind(node, storage.assign(expressions.choiceInHelper(node)));
    } else {
      String value = view == null ? expressions.of(node) : accesses.load(view, node.type());
      boolean hides = isHeld && types.isRegister(node.type());
      expressions.bind(node, storage.assign(hides ? roundings.hidden("held", node, value) : value));
    }
    if (node.op() instanceof Op.Shuffle shuffle && !node.operand(0).equals(node.operand(1))) {
      mentionIdleOperand(node, shuffle);
    }
  }

  /** A shuffle may be printed without an operand that it ignores, which C would call unused. */
  private void mentionIdleOperand(Node node, Op.Shuffle shuffle) {
    int size = node.operand(0).type().size();
    int first = shuffle.lanes().get(0) / size;
    if (shuffle.lanes().stream().allMatch(lane -> lane / size == first)) {
      lines.add("(void)" + expressions.name(node.operand(1 - first)) + ";");
    }
  }
}
