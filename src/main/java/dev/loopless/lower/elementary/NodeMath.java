package dev.loopless.lower.elementary;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.FMA;
import static dev.loopless.scalar.ScalarOp.MUL;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import dev.loopless.uir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Builds arithmetic on floats of one type, and on their bits. */
final class NodeMath {
  private final Graph graph;
  private final DType floats;
  private final DType integers;
  private final int size;

  /** Whether the target has a fused multiply-add. Without one, only polynomials can be built. */
  private final boolean fuses;

  NodeMath(Graph graph, Type type, boolean fuses) {
    this.fuses = fuses;
    this.graph = graph;
    this.floats = type.dtype();
    this.integers = floats.sameSizeInteger();
    this.size = type.size();
  }

  boolean fuses() {
    return fuses;
  }

  /** Whichever suits the float type. */
  <T> T choose(T forF64, T forF32) {
    return floats == DType.F64 ? forF64 : forF32;
  }

  int signPosition() {
    return floats.bits() - 1;
  }

  int fractionBits() {
    return choose(52, 23);
  }

  /**
   * The float whose neighbours are 1 apart on both sides. Adding it to a smaller number rounds that
   * to an integer, which the sum's low bits then hold in two's complement.
   */
  double rounder() {
    return Math.scalb(1.5, fractionBits());
  }

  long bitsOf(double number) {
    return Scalars.bitcast(floats, integers, floats.encode(number));
  }

  Node number(double value) {
    return inEveryLane(graph.constant(floats, floats.encode(value)));
  }

  /** An integer as wide as the floats, wrapped to fit. */
  Node integer(long value) {
    return inEveryLane(graph.constant(integers, Scalars.cast(DType.I64, integers, value)));
  }

  Node toBits(Node number) {
    return graph.bitcast(number, integers);
  }

  Node fromBits(Node bits) {
    return graph.bitcast(bits, floats);
  }

  Node apply(ScalarOp op, Node... operands) {
    return graph.apply(op, operands);
  }

  /** Whether {@code |x| > limit} or {@code x} is NaN, whose bits are above those of any number. */
  Node exceeds(Node x, double limit) {
    Node magnitude = apply(AND, toBits(x), integer(~bitsOf(-0.0)));
    return apply(CMPLT, integer(bitsOf(limit)), magnitude);
  }

  /** One more in the exponent field wraps infinity and NaN round to the negative integers. */
  Node isNotPositiveNormal(Node x) {
    long one = 1L << fractionBits();
    return apply(CMPLT, apply(ADD, toBits(x), integer(one)), integer(2 * one));
  }

  /**
   * {@code c[0] + c[1] x + …} by Estrin's scheme: neighbouring terms pair up into the coefficients
   * of a polynomial in x², which halves the depth for one more product.
   */
  Node polynomial(Node x, double[] coefficients) {
    List<Node> terms = Arrays.stream(coefficients).mapToObj(this::number).toList();
    Node power = x;
    while (terms.size() > 3) {
      List<Node> pairs = new ArrayList<>();
      for (int i = 0; i < terms.size(); i += 2) {
        pairs.add(horner(power, terms.subList(i, Math.min(i + 2, terms.size()))));
      }
      terms = pairs;
      power = apply(MUL, power, power);
    }
    return horner(power, terms);
  }

  private Node horner(Node x, List<Node> terms) {
    Node sum = terms.get(terms.size() - 1);
    for (int i = terms.size() - 2; i >= 0; i--) {
      sum =
          fuses
              ? apply(FMA, sum, x, terms.get(i))
              : apply(ADD, graph.fusableProduct(sum, x), terms.get(i));
    }
    return sum;
  }

  private Node inEveryLane(Node scalar) {
    return size == 0 ? scalar : graph.broadcast(scalar, size);
  }
}
