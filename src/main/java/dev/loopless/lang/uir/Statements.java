package dev.loopless.lang.uir;

import dev.loopless.grammar.UirParser.LiteralContext;
import dev.loopless.grammar.UirParser.OperandContext;
import dev.loopless.grammar.UirParser.StatementContext;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.LookupTable;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import dev.loopless.source.Spelling;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.SourceMap;
import dev.loopless.uir.Type;
import dev.loopless.uir.UirDialect;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.uir.check.TypeException;
import dev.loopless.uir.check.Typing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds the well-typed node for each statement of one unit. */
final class Statements {
  /** A misspelt name is compared with this many of the definitions above it. */
  private static final int NEARBY_NAMES = 2000;

  private final Context context;
  private final KernelText unit;
  private final Literals literals;
  private final Typing typing;
  private final Map<String, UirFunction> routines;

  /** {@code routines} are those above the unit, by name. */
  Statements(Context context, KernelText unit, Map<String, UirFunction> routines) {
    this.routines = routines;
    this.context = context;
    this.unit = unit;
    literals = new Literals(context);
    typing = new Typing(context.dialect());
  }

  /** The node, or null if an operand has an error that is already reported. */
  @Nullable Node build(StatementContext statement) {
    OpTable.Row row = OpTable.named(statement.op().getStart().getText());
    if (statement.op().EXTENDED_OP() != null) {
      context.requireExtended(statement.op(), "the op " + row.name());
    }
    List<String> optional = new ArrayList<>(row.optional());
    if (context.dialect() == UirDialect.EXTENDED) {
      optional.addAll(List.of("name", "line"));
    }
    Attributes attributes =
        new Attributes(context, statement.op(), statement.attribute(), row.required(), optional);
    Node node = build(statement, row, attributes);
    SourceMap sources = unit.graph().sources();
    sources.attribute(unit.graph(), attributes.has("line") ? attributes.string("line") : null);
    if (node != null && node.type().kind() == Type.Kind.VALUE && attributes.has("name")) {
      sources.name(node, attributes.name());
    }
    return node;
  }

  private @Nullable Node build(StatementContext statement, OpTable.Row row, Attributes attributes) {
    Op op = row.op();
    if (unit.isRoutine() && (op instanceof Op.Param || op == Plain.CALL || op == Plain.ASSERT)) {
      throw context.refuse(statement.op(), "a routine cannot hold " + row.name());
    }
    if (op instanceof Op.Const
        || op instanceof Op.Param
        || op instanceof Op.Buffer
        || op == Plain.ALLOC) {
      return leaf(op, soleLiteral(statement, row), attributes);
    }
    List<Node> operands = new ArrayList<>();
    for (OperandContext operand : statement.operand()) {
      Node node = operand(operand, statement);
      if (node == null) {
        return null;
      }
      operands.add(node);
    }

    return operation(completed(op, attributes, statement), operands, attributes, statement);
  }

  private Node operation(
      Op op, List<Node> operands, Attributes attributes, StatementContext statement) {
    Type declared =
        Type.value(
            attributes.has("dtype") ? attributes.dtype() : DType.BOOL,
            attributes.has("shape") ? attributes.shape(true) : 0);
    try {
      return unit.graph()
          .node(
              op,
              operands,
              typing.infer(op, operands, declared),
              attributes.has("fuse") && attributes.fuse());
    } catch (TypeException e) {
      throw new DiagnosticException(
          e.at(
              e.operand().isPresent()
                  ? Span.of(context.file(), statement.operand(e.operand().getAsInt()))
                  : KernelText.fromOp(context.file(), statement)));
    }
  }

  /** An op of the table, with what its attributes say in place of its placeholders. */
  private Op completed(Op op, Attributes attributes, StatementContext statement) {
    if (op instanceof Op.Invoke invoke) {
      UirFunction routine = routines.get(attributes.name());
      if (routine == null) {
        throw context.refuse(attributes.value("name"), "no routine above has this name");
      }
      if (routine.target() != unit.kernel().target()) {
        throw context.refuse(attributes.value("name"), "this routine is for another target");
      }
      return new Op.Invoke(routine, invoke.repeats(), KernelText.fromOp(context.file(), statement));
    } else if (op instanceof Op.Result) {
      return new Op.Result(attributes.slot(), attributes.natural("cell"));
    }
    if (op instanceof Op.Lookup) {
      return lookup(attributes);
    }
    return op instanceof Op.Shuffle ? shuffle(attributes) : op;
  }

  private Op shuffle(Attributes attributes) {
    return new Op.Shuffle(
        attributes.list("lanes").stream().map(lane -> literals.natural(lane, "a lane")).toList());
  }

  private Op lookup(Attributes attributes) {
    DType dtype = attributes.dtype();
    List<LiteralContext> data = attributes.list("data");
    if (data.isEmpty()) {
      throw context.refuse(attributes.value("data"), "lookup needs one or more elements");
    }
    return new Op.Lookup(
        new LookupTable(dtype, data.stream().mapToLong(cell -> literals.value(cell, dtype))));
  }

  private LiteralContext soleLiteral(StatementContext statement, OpTable.Row row) {
    List<OperandContext> operands = statement.operand();
    if (operands.size() != 1 || operands.get(0).literal() == null) {
      throw context.refuse(
          operands.isEmpty() ? statement.op() : operands.get(operands.size() - 1),
          row.name() + " takes exactly one literal");
    }
    return operands.get(0).literal();
  }

  private Node leaf(Op op, LiteralContext literal, Attributes attributes) {
    DType dtype = attributes.has("dtype") ? attributes.dtype() : literals.dtype(literal);
    if (op instanceof Op.Const) {
      return unit.graph().constant(dtype, literals.converted(literal, dtype));
    }
    if (op instanceof Op.Param) {
      Type type = Type.value(dtype, attributes.has("shape") ? attributes.shape(false) : 0);
      return unit.graph()
          .node(new Op.Param(literals.natural(literal, "a param's slot")), List.of(), type);
    }
    Type type = Type.memory(dtype, literals.size(literal));
    return op == Plain.ALLOC ? unit.graph().node(op, List.of(), type) : buffer(type, attributes);
  }

  private Node buffer(Type type, Attributes attributes) {
    List<Long> data = new ArrayList<>();
    if (attributes.has("data")) {
      for (LiteralContext literal : attributes.list("data")) {
        data.add(literals.value(literal, type.dtype()));
      }
      if (data.size() != type.size()) {
        throw context.refuse(
            attributes.value("data"),
            "the buffer's size is " + type.size() + ", but its data has length " + data.size());
      }
    }
    String name = attributes.has("name") ? attributes.name() : "";
    Role role = attributes.has("role") ? attributes.role() : Role.STATE;
    if (unit.isRoutine() && (role == Role.STATE || role == Role.STATUS)) {
      throw new DiagnosticException(
          unit.heading(), "each buffer of a routine needs the role value, input or output");
    }
    Node buffer =
        unit.graph().node(new Op.Buffer(attributes.slot(), List.copyOf(data)), List.of(), type);
    unit.add(new BufferParameter(name, buffer, role));
    return buffer;
  }

  private @Nullable Node operand(OperandContext operand, StatementContext statement) {
    LiteralContext literal = operand.literal();
    if (literal != null) {
      DType dtype = literals.dtype(literal);
      return unit.graph().constant(dtype, literals.value(literal, dtype));
    }
    String name = operand.getStart().getText();
    Optional<Definition> definition = unit.find(name);
    if (definition.isEmpty()) {
      throw new DiagnosticException(undefined(name, operand, statement));
    }
    return definition.get().node();
  }

  private Diagnostic undefined(String name, OperandContext use, StatementContext statement) {
    String brief = SyntaxErrors.brief(name);
    Diagnostic error =
        Diagnostic.error(Span.of(context.file(), use), brief + " is not defined above this line");
    if (name.equals(statement.getStart().getText())) {
      return error.withHelp("a statement cannot use its own value");
    }
    List<Definition> above = unit.definitions();
    List<String> nearby =
        above.subList(Math.max(0, above.size() - NEARBY_NAMES), above.size()).stream()
            .map(Definition::name)
            .toList();
    return Spelling.suggest(error, brief, nearby);
  }
}
