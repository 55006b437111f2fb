package dev.loopless.uir.print;

import dev.loopless.scalar.DType;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.UirDialect;
import dev.loopless.uir.UirFunction;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes what follows the {@code =} of a statement. */
record StatementText(UirDialect dialect, Map<UirFunction, String> routines)
    implements Op.Visitor<Node, String> {
  StatementText(UirDialect dialect) {
    this(dialect, Map.of());
  }

  /** Whether a node can be written as a literal operand. */
  boolean isLiteral(Node node) {
    return node.isConstant()
        && UirDialect.PLAIN.has(node.dtype())
        && !needsBits(node.dtype(), node.value());
  }

  String literal(Node constant) {
    return literal(constant.dtype(), constant.value());
  }

  /** The statement, with each operand as the function writes it. */
  String of(Node node, Function<Node, String> operands) {
    StringBuilder text = new StringBuilder(node.op().mnemonic());
    for (Node operand : node.operands()) {
      text.append(' ').append(operands.apply(operand));
    }
    return text.append(node.op().accept(this, node)).toString();
  }

  @Override
  public String constant(Op.Const op, Node node) {
    return " " + literal(node) + (isLiteral(node) ? "" : dtype(node));
  }

  @Override
  public String param(Op.Param op, Node node) {
    return " " + op.slot() + dtype(node) + (node.type().isVector() ? shape(node) : "");
  }

  @Override
  public String apply(Op.Apply op, Node node) {
    return "";
  }

  @Override
  public String shuffle(Op.Shuffle op, Node node) {
    return " lanes=" + list(op.lanes(), String::valueOf);
  }

  @Override
  public String lookup(Op.Lookup op, Node node) {
    return dtype(node)
        + " data="
        + list(op.table().cells().boxed().toList(), value -> literal(node.dtype(), value));
  }

  @Override
  public String buffer(Op.Buffer op, Node node) {
    String data =
        op.data().isEmpty()
            ? ""
            : " data=" + list(op.data(), value -> literal(node.dtype(), value));
    return " " + node.type().size() + dtype(node) + " slot=" + op.slot() + data;
  }

  @Override
  public String invoke(Op.Invoke op, Node node) {
    return " name=" + UirPrinter.quote(routines.getOrDefault(op.callee(), op.callee().name()));
  }

  @Override
  public String result(Op.Result op, Node node) {
    return " slot="
        + op.output()
        + " cell="
        + op.cell()
        + (node.type().isVector() ? shape(node) : "");
  }

  @Override
  public String plain(Plain op, Node node) {
    return switch (op) {
      case CAST, BITCAST -> dtype(node);
      case ALLOC -> " " + node.type().size() + dtype(node);
      case SHRINK -> shape(node);
      case CALL, STACK, INDEX, FALLBACK, ASSERT, LOAD, STORE, AFTER -> "";
    };
  }

  private static String dtype(Node node) {
    return " dtype=" + node.dtype();
  }

  private static String shape(Node node) {
    return " shape=[" + (node.type().isVector() ? node.type().size() + "]" : "]");
  }

  private String literal(DType dtype, long value) {
    return needsBits(dtype, value) ? LiteralText.bits(dtype, value) : LiteralText.of(dtype, value);
  }

  /** Plain UIR cannot tell NaNs apart. */
  private boolean needsBits(DType dtype, long value) {
    return dialect == UirDialect.EXTENDED && LiteralText.needsBits(dtype, value);
  }

  private static <T> String list(List<T> items, Function<T, String> text) {
    return items.stream().map(text).collect(Collectors.joining(" ", "[", "]"));
  }
}
