package dev.loopless.lower.pack;

import dev.loopless.lower.elementary.Elementary;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Target;

/**
 * A target's vectors of one float type, and what their instructions cost. Costs are reciprocal
 * throughputs in tenths of a multiply-add, rounded from recent Intel, AMD and Arm cores.
 */
public record Machine(Target target, DType floatType) {
  static final int OPERATION = 10;
  static final int LOAD = 6;
  static final int CONSTANT = 4;
  static final int STORE = 11;

  /** Lanes in the widest vector. */
  public int widest() {
    return target.lanes(floatType);
  }

  /** Lanes in 128 bits: the narrowest vector, and the block within which shuffles are cheap. */
  public int block() {
    return Target.NARROWEST_VECTOR_BITS / floatType.bits();
  }

  /** The narrowest vector with so many lanes. */
  int widthFor(int lanes) {
    return Math.max(block(), Integer.highestOneBit(2 * lanes - 1));
  }

  /** Whether vectors do the operation faster than their lanes one by one. */
  boolean hasVector(ScalarOp op) {
    return op.isElementary() ? Elementary.expands(op) : op != ScalarOp.REM;
  }

  int operation(ScalarOp op, int width) {
    int base =
        switch (op) {
          case FDIV, SQRT -> width * floatType.bits() > 256 ? 120 : 70;
          case MAX, MIN -> 40;
          case WHERE -> width == 1 ? 20 : OPERATION;
          default -> op.isElementary() ? 200 : OPERATION;
        };
    // Some cores split a 512-bit operation in two, and others close a port to run it.
    return width * floatType.bits() > 256 ? base + base / 10 : base;
  }

  /** AVX2 cores load a broadcast faster than they shuffle one out of a register. */
  public boolean prefersShufflesToLoads() {
    return target != Target.AVX2;
  }

  /** Whether an arithmetic instruction can itself leave some lanes as they were. */
  public boolean masksArithmetic() {
    return target == Target.AVX512;
  }

  /** Keeping some lanes of an accumulator as they were. */
  int mask() {
    return masksArithmetic() ? 5 : blend();
  }

  /** Choosing each lane from one of two vectors. */
  public int blend() {
    return 10;
  }

  /** Moving lanes by a pattern that has an instruction of its own. */
  public int simpleShuffle() {
    return 11;
  }

  /** Any other move, from one vector or from two. */
  public int shuffle(boolean twoSources, int width) {
    boolean composed = twoSources && target != Target.AVX512 && width > 2;
    return composed ? 26 : 14;
  }

  /** Bringing a lane down to where scalar instructions work. */
  int extract(int lane) {
    return lane == 0 ? 1 : lane < block() || lane % block() == 0 ? 10 : 16;
  }
}
