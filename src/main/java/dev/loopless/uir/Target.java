package dev.loopless.uir;

import dev.loopless.scalar.DType;

/** The kind of processor that a kernel is lowered and printed for. */
public enum Target {
  /** Scalar ISO C. */
  PORTABLE(0, 16),
  AVX2(256, 16),
  AVX512(512, 32),
  NEON(128, 32),
  /** Scalar code for one thread of an NVIDIA GPU. */
  CUDA(0, 120);

  /** Every vector target has registers of this size and of each doubling up to its widest. */
  public static final int NARROWEST_VECTOR_BITS = 128;

  private final int vectorBits;
  private final int registers;

  Target(int vectorBits, int registers) {
    this.vectorBits = vectorBits;
    this.registers = registers;
  }

  /** Whether it has vectors, and with them a fused multiply-add instruction. */
  public boolean hasVectors() {
    return vectorBits > 0;
  }

  /** How many numbers fill the widest register. */
  public int lanes(DType dtype) {
    return Math.max(1, vectorBits / dtype.bits());
  }

  /** How many floating-point registers a schedule may count on. */
  public int registers() {
    return registers;
  }
}
