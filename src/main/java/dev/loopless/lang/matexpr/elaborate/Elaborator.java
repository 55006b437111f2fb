package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Activation;
import dev.loopless.front.flow.Journal;
import dev.loopless.front.flow.Lineage;
import dev.loopless.front.flow.Slot;
import dev.loopless.front.flow.Staleness;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.resolve.LexicalScope;
import dev.loopless.lang.matexpr.resolve.Resolution;
import dev.loopless.lang.matexpr.syntax.Tree;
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

  final NameEvaluator names = new NameEvaluator(this);
  final OperandEvaluator operands = new OperandEvaluator(this);
  final CallEvaluator calls = new CallEvaluator(this);
  final Functions functions = new Functions(this);
  final Assignments assignments = new Assignments(this);
  final Branches branches = new Branches(this);
  final Loops loops = new Loops(this);

  @Nullable Activation activation;

  /** The variables that the expression under way has read so far. */
  @Nullable Lineage lineage;

  /** The innermost dotted assignment whose right side is under way. */
  @Nullable DottedAssignment fusion;

  private int depth;

  Elaborator(Session session, Algebra algebra, boolean inKernel) {
    this.session = session;
    this.algebra = algebra;
    this.inKernel = inKernel;
    resolution = session.resolution();
    journal = session.journal();
  }

  /** The value of an expression whose value is used. */
  Value evaluate(Tree node, Frame frame) {
    Value value = execute(node, frame);
    if (value instanceof Value.Conflict conflict) {
      throw conflict.refusal();
    }
    Staleness.check(value, node.span());
    return value;
  }

  /** Runs a statement, whose value may be a conflict as long as nothing uses it. */
  Value execute(Tree node, Frame frame) {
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
  List<Value> evaluateAll(List<Tree> nodes, Frame frame) {
    List<Value> values = new ArrayList<>(nodes.size());
    for (Tree node : nodes) {
      if (node instanceof Tree.Splat splat) {
        List<Value> items = evaluate(splat.items(), frame).items(algebra);
        algebra.steps().take(items.size());
        values.addAll(items);
      } else {
        values.add(evaluate(node, frame));
      }
    }
    return values;
  }

  Frame open(Tree opener, Frame parent) {
    LexicalScope scope = resolution.scopeOf(opener);
    algebra.steps().take(1 + scope.size() / 4);
    return new Frame(scope, parent, journal.tick());
  }

  private Value dispatch(Tree node, Frame frame) {
    if (node instanceof Tree.Name name) {
      return names.read(name, frame);
    } else if (node instanceof Tree.Chain chain) {
      return calls.chain(chain, frame);
    } else if (node instanceof Tree.Call call) {
      return calls.call(call, frame);
    } else if (node instanceof Tree.Assign assign) {
      return assignments.assign(assign, frame);
    } else if (node instanceof Tree.Block block) {
      Value last = Value.Singleton.NOTHING;
      for (Tree statement : block.statements()) {
        last = execute(statement, frame);
      }
      return last;
    } else if (node instanceof Tree.If choice) {
      return branches.choose(choice, frame);
    } else if (node instanceof Tree.For loop) {
      return loops.unroll(loop, frame);
    } else if (node instanceof Tree.Generator generator) {
      return loops.generate(generator, frame);
    } else if (node instanceof Tree.Let let) {
      return assignments.let(let, frame);
    } else if (node instanceof Tree.Modified modified) {
      return modified.assignment() == null
          ? Value.Singleton.NOTHING
          : execute(modified.assignment(), frame);
    } else if (node instanceof Tree.Function function) {
      return functions.define(function, frame);
    } else if (node instanceof Tree.Return exit && activation != null && activation.inBody) {
      throw new Activation.Returned(execute(exit.value(), frame));
    } else if (node instanceof Tree.Assert assertion) {
      return branches.check(assertion, frame);
    }
    return operands.evaluate(node, frame);
  }
}
