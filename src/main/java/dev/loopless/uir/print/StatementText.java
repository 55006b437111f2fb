package dev.loopless.uir.print;

import dev.loopless.scalar.DType;
import dev.loopless.uir.Dialect;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes what follows the {@code =} of a statement. */
record StatementText(Dialect dialect) {
  /** Whether a node can be written as a literal operand. */
  boolean isLiteral(Node node) {
    return node.op() instanceof Op.Const constant
        && Dialect.PLAIN.has(node.dtype())
        && !needsBits(node.dtype(), constant.value());
  }

  String literal(Node constant) {
    return literal(constant.dtype(), ((Op.Const) constant.op()).value());
  }

  /** The statement, with each operand as the function writes it. */
  String of(Node node, Function<Node, String> operands) {
    StringBuilder text = new StringBuilder(node.op().mnemonic());
    for (Node operand : node.operands()) {
      text.append(' ').append(operands.apply(operand));
    }
    return text.append(details(node)).toString();
  }

  private String details(Node node) {
    Op op = node.op();
    String dtype = " dtype=" + node.dtype();
    int size = node.type().size();
    if (op instanceof Op.Const) {
      return " " + literal(node) + (isLiteral(node) ? "" : dtype);
    }
    if (op instanceof Op.Param param) {
      return " " + param.slot() + dtype + (size > 0 ? " shape=[" + size + "]" : "");
    }
    if (op instanceof Op.Buffer buffer) {
      String data =
          buffer.data().isEmpty()
              ? ""
              : " data=" + list(buffer.data(), value -> literal(node.dtype(), value));
      return " " + size + dtype + " slot=" + buffer.slot() + data;
    }
    if (op instanceof Op.Shuffle shuffle) {
      return " lanes=" + list(shuffle.lanes(), String::valueOf);
    }
    if (op == Plain.SHRINK) {
      return " shape=[" + (size > 0 ? size + "]" : "]");
    }
    return op == Plain.ALLOC
        ? " " + size + dtype
        : (op == Plain.CAST || op == Plain.BITCAST) ? dtype : "";
  }

  private String literal(DType dtype, long value) {
    return needsBits(dtype, value) ? LiteralText.bits(dtype, value) : LiteralText.of(dtype, value);
  }

  /** Plain UIR cannot tell NaNs apart. */
  private boolean needsBits(DType dtype, long value) {
    return dialect == Dialect.EXTENDED && LiteralText.needsBits(dtype, value);
  }

  private static <T> String list(List<T> items, Function<T, String> text) {
    return items.stream().map(text).collect(Collectors.joining(" ", "[", "]"));
  }
}
