package dev.loopless.c.print;

import dev.loopless.c.name.CNames;
import dev.loopless.c.name.CScope;
import dev.loopless.c.schedule.Dataflow;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Type;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Calls and loops in C. A callee is a static function whose arguments and results lie in local
 * arrays. A loop calls its body in place on those, and compilers inline that and take them apart.
 */
final class CallStatements {

  private final Helpers helpers;
  private final CDialect dialect;
  private final Expressions expressions;
  private final Accesses accesses;
  private final CVariables variables;
  private final BodyLines lines;

  /** The arrays that nothing will read again. Later calls take them, to keep the stack small. */
  private final Map<Type, Deque<String>> spare = new HashMap<>();

  private final Map<Node, List<String>> outputs = new HashMap<>();
  private final Map<Node, Integer> unread = new HashMap<>();

  CallStatements(
      Dataflow flow,
      Helpers helpers,
      CDialect dialect,
      Expressions expressions,
      Accesses accesses,
      CVariables variables,
      BodyLines lines) {

    this.helpers = helpers;
    this.dialect = dialect;
    this.expressions = expressions;
    this.accesses = accesses;
    this.variables = variables;
    this.lines = lines;
    for (Node node : flow.needed()) {
      if (node.op() instanceof Op.Result) {
        unread.merge(node.operand(0), 1, Integer::sum);
      }
    }
  }

  void invoke(Node node, Op.Invoke op) {
    List<BufferParameter> inputs = op.callee().inputs();
    List<BufferParameter> written = op.callee().outputs();
    int carried = op.repeats() ? written.size() : 0;
    Iterator<Node> operands = node.operands().iterator();
    Map<BufferParameter, String> arguments = new HashMap<>();
    List<String> results = new ArrayList<>();
    List<Runnable> releases = new ArrayList<>();
    for (BufferParameter input : inputs) {
      boolean isCarried = results.size() < carried;
      if (input.role() == Role.VALUE && !isCarried) {
        arguments.put(input, expressions.lane(operands.next(), 0));
        continue;
      }
      String array = filled(input, operands);
      arguments.put(input, input.role() == Role.VALUE ? array + "[0]" : array);
      if (isCarried) {
        results.add(array);
      } else {
        releases.add(() -> release(input, array));
      }
    }
    for (int at = 0; at < written.size(); at++) {
      if (!op.repeats()) {
        results.add(array(written.get(at)));
      }
      arguments.put(written.get(at), results.get(at));
    }
    String call =
        ScalarSyntax.call(
                define(op), op.callee().parameters().stream().map(arguments::get).toList())
            + ";";
    if (op.repeats()) {
      List<String> lanes =
          Expressions.each(
              inputs.get(0).buffer().type(), lane -> results.get(0) + "[" + lane + "]");
      lines.add("while (" + String.join(" || ", lanes) + ") " + call);
    } else {
      lines.add(call);
    }
    releases.forEach(Runnable::run);
    outputs.put(node, results);
  }

  /** The expression that reads a result. It must be printed before the next call is. */
  String result(Node node, Op.Result op) {
    Node call = node.operand(0);
    List<String> arrays = Objects.requireNonNull(outputs.get(call));
    if (unread.merge(call, -1, Integer::sum) == 0) {
      List<BufferParameter> written = ((Op.Invoke) call.op()).callee().outputs();
      for (int at = 0; at < arrays.size(); at++) {
        release(written.get(at), arrays.get(at));
      }
    }
    return accesses.load(
        lane -> arrays.get(op.output()) + "[" + (op.cell() + lane) + "]", node.type());
  }

  private String filled(BufferParameter input, Iterator<Node> operands) {
    String array = array(input);
    for (int cell = 0; cell < input.buffer().type().size(); ) {
      Node value = operands.next();
      int first = cell;
      accesses.store(lane -> array + "[" + (first + lane) + "]", value);
      cell += value.type().count();
    }
    return array;
  }

  private String array(BufferParameter parameter) {
    Deque<String> unused = spare.get(parameter.buffer().type());
    return unused == null || unused.isEmpty()
        ? variables.scratch(parameter.buffer().type())
        : unused.pop();
  }

  private void release(BufferParameter parameter, String array) {
    spare.computeIfAbsent(parameter.buffer().type(), type -> new ArrayDeque<>()).push(array);
  }

  /** Its name holds a checksum of its text, so the kernels of a file share an equal function. */
  private String define(Op.Invoke op) {
    String known = helpers.callees.get(op);
    if (known != null) {
      return known;
    }
    UirFunction callee = op.callee();
    UirFunction unnamed = callee.named("ll_");
    String qualifiers = op.repeats() ? dialect.helper : dialect.outOfLine();
    String body =
        " {\n" + Body.print(unnamed, new CScope(unnamed), helpers, CellIndexing.CONTIGUOUS) + "}";
    String name =
        "ll_"
            + CNames.identifier(callee.name())
            + "_"
            + Helpers.checksum(qualifiers + Prototype.of(unnamed) + CommentText.removedFrom(body));
    UirFunction named = callee.named(name);
    helpers.callees.put(op, name);
    return helpers.guarded(name, qualifiers + Prototype.of(named) + body);
  }
}
