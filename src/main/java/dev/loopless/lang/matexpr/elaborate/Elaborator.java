package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Activation;
import dev.loopless.front.flow.Branches;
import dev.loopless.front.flow.ControlFlow;
import dev.loopless.front.flow.Staleness;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.builtin.Bools;
import dev.loopless.lang.matexpr.resolve.LexicalScope;
import dev.loopless.lang.matexpr.resolve.Resolution;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.matrix.Values;
import dev.loopless.source.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the syntax of one kernel or one top-level statement into one graph. It holds the state
 * that its parts share, and hands each kind of node to the part that knows it.
 */
final class Elaborator {

  final Session session;
  final Resolution resolution;
  final Algebra algebra;
  final ControlFlow flow;
  final Branches branches;

  /** Whether this is a kernel, and not a top-level statement, in which everything is known. */
  final boolean inKernel;

  final NameEvaluator names = new NameEvaluator(this);
  final OperandEvaluator operands = new OperandEvaluator(this);
  final CallEvaluator calls = new CallEvaluator(this);
  final Functions functions = new Functions(this);
  final Assignments assignments = new Assignments(this);

  final Loops loops = new Loops(this);

  /** The innermost dotted assignment whose right side is under way. */
  @Nullable DottedAssignment fusion;

  Elaborator(Session session, Algebra algebra, boolean inKernel) {
    this.session = session;
    this.algebra = algebra;
    this.inKernel = inKernel;
    resolution = session.resolution();
    flow = new ControlFlow(algebra, session.journal());
    branches = new Branches(flow);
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
    flow.enter(node.span());
    try {
      Value value = dispatch(node, frame);
      if (fusion != null) {
        fusion.noteRead(value, node.span());
      }
      session.listener().valued(node, value, algebra.at(node.span()));
      return value;
    } finally {
      flow.leave();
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
    return new Frame(scope, parent, flow.journal.tick());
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
      return branches.choose(
          choice.span(),
          condition(choice.condition(), frame),
          () -> execute(choice.then(), frame),
          () -> execute(choice.otherwise(), frame));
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
    } else if (node instanceof Tree.Return exit
        && flow.activation != null
        && flow.activation.inBody) {
      throw new Activation.Returned(execute(exit.value(), frame));
    } else if (node instanceof Tree.Assert assertion) {
      return check(assertion, frame);
    }
    return operands.evaluate(node, frame);
  }

  private Value check(Tree.Assert assertion, Frame frame) {
    Values known = algebra.known(condition(assertion.condition(), frame));
    if (known == null) {
      throw algebra.error(
          "an @assert in a kernel must be known at compile time, because its C function cannot fail",
          "return the condition as a flag, or assert on a call at the top level");
    } else if (known.get(0) == 0) {
      String what =
          Objects.requireNonNullElse(assertion.message(), assertion.condition().span().text());
      throw new AssertionFailure(Diagnostic.error(assertion.span(), "assertion failed: " + what));
    }
    return Value.Singleton.NOTHING;
  }

  Matrix condition(Tree condition, Frame frame) {
    return Bools.condition(algebra, evaluate(condition, frame));
  }
}
