package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Activation;
import dev.loopless.front.flow.Branches;
import dev.loopless.front.flow.ControlFlow;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.builtin.Bools;
import dev.loopless.lang.matexpr.builtin.Builtin;
import dev.loopless.lang.matexpr.builtin.Builtins;
import dev.loopless.lang.matexpr.builtin.JuliaTypes;
import dev.loopless.lang.matexpr.resolve.LexicalScope;
import dev.loopless.lang.matexpr.resolve.Resolution;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.syntax.TreeVisitor;
import dev.loopless.lang.matexpr.value.Pairs;
import dev.loopless.lang.matexpr.value.StructType;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the syntax of one kernel or one top-level statement into one graph. It holds the state
 * that its parts share, and hands each kind of node to the part that knows it. A node that did not
 * parse or is out of place has been reported already, and is refused without a second message.
 */
final class Elaborator implements TreeVisitor<Value, Frame> {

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

  final Structs structs = new Structs(this);
  final Fallbacks fallbacks = new Fallbacks(this);
  final Loops loops = new Loops(this);

  /** The top-level statement under way, if it may assign into the arrays of globals. */
  @Nullable Tree defining;

  /** The innermost dotted assignment whose right side is under way. */
  @Nullable DottedAssignment fusion;

  /** Set if this is the second call of a kernel, to watch it. */
  @Nullable Replay replay;

  /** Whether this is a kernel that has met a {@code @show}. */
  boolean hasMetShow;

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
    return refreshed(execute(node, frame));
  }

  /** A value that is about to be used, with any assignments into its array since it was made. */
  Value refreshed(Value value) {
    return flow.memory.refreshed(value).usable();
  }

  /** Runs a statement, whose value may be a conflict as long as nothing uses it. */
  Value execute(Tree node, Frame frame) {
    flow.enter(node.span());
    try {
      Value value = node.accept(this, frame);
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
        List<Value> items = fallbacks.iterable(evaluate(splat.items(), frame)).items(algebra);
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

  Matrix condition(Tree condition, Frame frame) {
    return Bools.condition(algebra, evaluate(condition, frame));
  }

  @Override
  public Value visitLiteral(Tree.Literal node, Frame frame) {
    return node.dtype().isFloat()
        ? algebra.real(node.dtype().decode(node.value()))
        : Matrix.scalar(node.dtype(), new Cell.Constant(node.value()));
  }

  @Override
  public Value visitText(Tree.Text node, Frame frame) {
    return new Value.Word(node.text(), false);
  }

  @Override
  public Value visitSymbol(Tree.Symbol node, Frame frame) {
    return node.name().isEmpty() ? Value.Singleton.COLON : new Value.Word(node.name(), true);
  }

  @Override
  public Value visitEdge(Tree.Edge node, Frame frame) {
    if (operands.last == null) {
      throw algebra.error("end is a value only inside an index, as in v[end]");
    }
    return Matrix.integer(node.last() ? operands.last.getAsLong() : 1);
  }

  @Override
  public Value visitName(Tree.Name node, Frame frame) {
    return names.read(node, frame);
  }

  @Override
  public Value visitBroken(Tree.Broken node, Frame frame) {
    throw Value.Conflict.REPORTED.refusal();
  }

  @Override
  public Value visitChain(Tree.Chain node, Frame frame) {
    return calls.chain(node, frame);
  }

  @Override
  public Value visitIf(Tree.If node, Frame frame) {
    return branches.choose(
        node.span(),
        condition(node.condition(), frame),
        () -> execute(node.then(), frame),
        () -> execute(node.otherwise(), frame));
  }

  @Override
  public Value visitCall(Tree.Call node, Frame frame) {
    return calls.call(node, frame);
  }

  @Override
  public Value visitOperator(Tree.Operator node, Frame frame) {
    Builtin builtin =
        Builtins.find(node.name())
            .orElseThrow(() -> algebra.error(node.name() + " is not supported here"));
    return builtin.isConstant() ? calls.apply(builtin, List.of(), Map.of()) : builtin;
  }

  @Override
  public Value visitSplat(Tree.Splat node, Frame frame) {
    throw algebra.error("... spreads a collection only in a call, a tuple or brackets");
  }

  @Override
  public Value visitIndex(Tree.Index node, Frame frame) {
    return operands.index(node, frame);
  }

  @Override
  public Value visitField(Tree.Field node, Frame frame) {
    return names.isPackage(node.target())
        ? evaluate(node.name(), frame)
        : operands.field(evaluate(node.target(), frame), node.name());
  }

  @Override
  public Value visitInstance(Tree.Instance node, Frame frame) {
    TypeName type = Annotations.type(this, node.type(), frame);
    List<Value> parameters =
        new ArrayList<>(type.family() == TypeName.Family.NEW ? List.of() : type.parameters());
    parameters.addAll(evaluateAll(node.parameters(), frame));
    StructType struct = type.definition();
    if (struct != null && parameters.size() > struct.variables().size()) {
      throw algebra
          .at(node.span())
          .error(
              "too many parameters for "
                  + type.name()
                  + ", which has "
                  + struct.variables().size());
    }
    return JuliaTypes.applied(algebra.at(node.span()), type, parameters);
  }

  @Override
  public Value visitAnnotated(Tree.Annotated node, Frame frame) {
    Value value = evaluate(node.value(), frame);
    Annotations.require(this, Annotations.type(this, node.type(), frame), node.type(), value);
    return value;
  }

  @Override
  public Value visitTuple(Tree.Tuple node, Frame frame) {
    if (node.names().isEmpty()) {
      return Items.tuple(evaluateAll(node.items(), frame));
    }
    List<Tree.Keyword> fields =
        IntStream.range(0, node.items().size())
            .mapToObj(i -> new Tree.Keyword(node.names().get(i), node.items().get(i)))
            .toList();
    return Pairs.tupleOf(calls.keywords(fields, frame));
  }

  @Override
  public Value visitListing(Tree.Listing node, Frame frame) {
    return operands.list(node.span(), node.items(), frame);
  }

  @Override
  public Value visitRows(Tree.Rows node, Frame frame) {
    return operands.rows(node, frame);
  }

  @Override
  public Value visitTypedArray(Tree.TypedArray node, Frame frame) {
    return operands.typedArray(node, frame);
  }

  @Override
  public Value visitGenerator(Tree.Generator node, Frame frame) {
    return loops.generate(node, frame);
  }

  @Override
  public Value visitFor(Tree.For node, Frame frame) {
    loops.run(node, frame);
    return Value.Singleton.NOTHING;
  }

  @Override
  public Value visitWhile(Tree.While node, Frame frame) {
    loops.run(node, frame);
    return Value.Singleton.NOTHING;
  }

  @Override
  public Value visitJump(Tree.Jump node, Frame frame) {
    throw loops.leave(node);
  }

  @Override
  public Value visitLet(Tree.Let node, Frame frame) {
    return assignments.let(node, frame);
  }

  @Override
  public Value visitBlock(Tree.Block node, Frame frame) {
    Value last = Value.Singleton.NOTHING;
    for (Tree statement : node.statements()) {
      last = execute(statement, frame);
    }
    return last;
  }

  @Override
  public Value visitAssign(Tree.Assign node, Frame frame) {
    return assignments.assign(node, frame);
  }

  @Override
  public Value visitModified(Tree.Modified node, Frame frame) {
    return node.assignment() == null ? Value.Singleton.NOTHING : execute(node.assignment(), frame);
  }

  @Override
  public Value visitReturn(Tree.Return node, Frame frame) {
    if (flow.activation == null || !flow.activation.inBody) {
      throw Value.Conflict.REPORTED.refusal();
    }
    throw new Activation.Returned(execute(node.value(), frame));
  }

  @Override
  public Value visitAssert(Tree.Assert node, Frame frame) {
    Matrix holds = condition(node.condition(), frame);
    Values known = algebra.at(node.span()).known(holds);
    String message =
        "assertion failed: "
            + Objects.requireNonNullElse(node.message(), node.condition().span().text());
    if (known == null) {
      algebra.failIf(algebra.map(ScalarOp.NOT, holds), message);
    } else if (known.get(0) == 0) {
      throw flow.failures.isSurelyReached()
          ? new AssertionFailure(Diagnostic.error(node.span(), message))
          : flow.failures.raise(message);
    }
    return Value.Singleton.NOTHING;
  }

  @Override
  public Value visitUsing(Tree.Using node, Frame frame) {
    throw Value.Conflict.REPORTED.refusal();
  }

  @Override
  public Value visitInclude(Tree.Include node, Frame frame) {
    throw Value.Conflict.REPORTED.refusal();
  }

  @Override
  public Value visitDeclare(Tree.Declare node, Frame frame) {
    throw Value.Conflict.REPORTED.refusal();
  }

  @Override
  public Value visitFunction(Tree.Function node, Frame frame) {
    return functions.define(node, frame);
  }

  @Override
  public Value visitMethod(Tree.Method node, Frame frame) {
    return structs.add(
        node.owner() == null ? null : evaluate(node.owner(), frame), node.function(), frame);
  }

  @Override
  public Value visitTypeDefinition(Tree.TypeDefinition node, Frame frame) {
    return structs.define(node, frame);
  }
}
