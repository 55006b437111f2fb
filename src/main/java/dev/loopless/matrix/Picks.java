package dev.loopless.matrix;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** A list of operands' entries: {@code [b[2], a[1]]} is a pick from b and then one from a. */
public final class Picks {
  /** The operand of a pick that is a structural zero. */
  public static final int ZERO = -1;

  private final int[] operands;
  private final int[] entries;

  /** {@code entry} is not asked about the picks whose operand is {@link #ZERO}. */
  public Picks(int size, IntUnaryOperator operand, IntUnaryOperator entry) {
    operands = new int[size];
    entries = new int[size];
    for (int at = 0; at < size; at++) {
      operands[at] = operand.applyAsInt(at);
      entries[at] = operands[at] == ZERO ? 0 : entry.applyAsInt(at);
    }
  }

  public int size() {
    return operands.length;
  }

  public int operand(int at) {
    return operands[at];
  }

  public int entry(int at) {
    return entries[at];
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Picks that
        && Arrays.equals(operands, that.operands)
        && Arrays.equals(entries, that.entries);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(operands) * 31 + Arrays.hashCode(entries);
  }
}
