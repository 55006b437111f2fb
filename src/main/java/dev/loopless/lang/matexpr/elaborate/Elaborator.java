package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.lang.matexpr.resolve.Resolution;
import dev.loopless.lang.matexpr.resolve.Scope;
import dev.loopless.lang.matexpr.syntax.Node;
import dev.loopless.lang.matexpr.value.Algebra;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the syntax of one kernel or one top-level statement into one graph. It holds the state
 * that its parts share, and hands each kind of node to the part that knows it.
 */
final class Elaborator {
  /** The most nodes being evaluated inside each other, through all calls. */
  private static final int MAX_DEPTH = 20_000;

  final Session session;
  final Resolution resolution;
  final Algebra algebra;
  final Journal journal;

  /** Whether this is a kernel, and not a top-level statement, in which everything is known. */
  final boolean inKernel;

  final Names names = new Names(this);
  final Operands operands = new Operands(this);
  final Calls calls = new Calls(this);
  final Functions functions = new Functions(this);
  final Assignments assignments = new Assignments(this);
  final Branches branches = new Branches(this);
  final Loops loops = new Loops(this);

  @Nullable Activation activation;

  /** The variables that the expression under way has read so far. */
  @Nullable Lineage lineage;

  /** The innermost dotted assignment whose right side is under way. */
  @Nullable Fusion fusion;

  private int depth;

  Elaborator(Session session, Algebra algebra, boolean inKernel) {
    this.session = session;
    this.algebra = algebra;
    this.inKernel = inKernel;
    resolution = session.resolution();
    journal = session.journal();
  }

  /** The value of an expression whose value is used. */
  Value evaluate(Node node, Frame frame) {
    Value value = execute(node, frame);
    if (value instanceof Value.Conflict conflict) {
      throw conflict.refusal();
    }
    Staleness.check(value, node.span());
    return value;
  }

  /** Runs a statement, whose value may be a conflict as long as nothing uses it. */
  Value execute(Node node, Frame frame) {
    algebra.at(node.span()).steps().take(1);
    if (depth == MAX_DEPTH) {
      throw algebra.error(
          "recursion and nesting together are past the limit of " + MAX_DEPTH + " levels");
    }
    depth++;
    try {
      Value value = dispatch(node, frame);
      if (fusion != null) {
        fusion.noteRead(value, node.span());
      }
      session.listener().valued(node, value, algebra.at(node.span()));
      return value;
    } finally {
      depth--;
    }
  }

  /** A value with just the variables that making it reads. */
  Slot.Content traced(Supplier<Value> making) {
    Lineage outer = lineage;
    lineage = null;
    try {
      Value value = making.get();
      return new Slot.Content(value, lineage);
    } finally {
      lineage = Lineage.join(outer, lineage);
    }
  }

  /** The values of a list of expressions, in which {@code xs...} stands for several. */
  List<Value> evaluateAll(List<Node> nodes, Frame frame) {
    List<Value> values = new ArrayList<>(nodes.size());
    for (Node node : nodes) {
      if (node instanceof Node.Splat splat) {
        List<Value> items = Conversions.items(algebra, evaluate(splat.items(), frame));
        algebra.steps().take(items.size());
        values.addAll(items);
      } else {
        values.add(evaluate(node, frame));
      }
    }
    return values;
  }

  Frame open(Node opener, Frame parent) {
    Scope scope = resolution.scopeOf(opener);
    algebra.steps().take(1 + scope.size() / 4);
    return new Frame(scope, parent, journal.tick());
  }

  private Value dispatch(Node node, Frame frame) {
    if (node instanceof Node.Name name) {
      return names.read(name, frame);
    } else if (node instanceof Node.Chain chain) {
      return calls.chain(chain, frame);
    } else if (node instanceof Node.Call call) {
      return calls.call(call, frame);
    } else if (node instanceof Node.Assign assign) {
      return assignments.assign(assign, frame);
    } else if (node instanceof Node.Block block) {
      Value last = Value.Unit.NOTHING;
      for (Node statement : block.statements()) {
        last = execute(statement, frame);
      }
      return last;
    } else if (node instanceof Node.If choice) {
      return branches.choose(choice, frame);
    } else if (node instanceof Node.For loop) {
      return loops.unroll(loop, frame);
    } else if (node instanceof Node.Generator generator) {
      return loops.generate(generator, frame);
    } else if (node instanceof Node.Let let) {
      return assignments.let(let, frame);
    } else if (node instanceof Node.Modified modified) {
      return modified.assignment() == null
          ? Value.Unit.NOTHING
          : execute(modified.assignment(), frame);
    } else if (node instanceof Node.Function function) {
      return functions.define(function, frame);
    } else if (node instanceof Node.Return exit && activation != null && activation.inBody) {
      throw new Activation.Returned(execute(exit.value(), frame));
    } else if (node instanceof Node.Assert assertion) {
      return branches.check(assertion, frame);
    }
    return operands.evaluate(node, frame);
  }
}
