package dev.loopless.scalar;

import java.util.Locale;

/**
 * An operation on scalars of one dtype; {@link Scalars} says what each computes. Integers wrap, and
 * floats round after every operation.
 */
public enum ScalarOp {
  ADD(2, Domain.NUMBERS),
  SUB(2, Domain.NUMBERS),
  MUL(2, Domain.NUMBERS),
  NEG(1, Domain.NUMBERS),
  ABS(1, Domain.NUMBERS),
  /** NaN if either is; {@code +0.0} beats {@code -0.0}. */
  MAX(2, Domain.NUMBERS),
  MIN(2, Domain.NUMBERS),
  /** Division of floats. */
  FDIV(2, Domain.FLOATS),
  RECIP(1, Domain.FLOATS),
  /** {@code a * b + c}, rounded once. */
  FMA(3, Domain.FLOATS),
  /** Truncating division, for which a zero divisor is an error. */
  DIV(2, Domain.INTEGERS),
  MOD(2, Domain.INTEGERS),
  /** Truncating division that cannot fail: a zero divisor gives 0. */
  QUOT(2, Domain.INTEGERS),
  /** The remainder with the dividend's sign. A zero divisor gives 0, or NaN for floats. */
  REM(2, Domain.NUMBERS),
  /** A count outside the dtype's bits is an error. */
  SHL(2, Domain.INTEGERS),
  /** Shifts the sign in; otherwise as {@link #SHL}. */
  SHR(2, Domain.INTEGERS),
  AND(2, Domain.BITS),
  OR(2, Domain.BITS),
  XOR(2, Domain.BITS),
  NOT(1, Domain.BITS),
  CMPLT(2, Domain.NUMBERS),
  CMPLE(2, Domain.NUMBERS),
  CMPEQ(2, Domain.ALL),
  /** The first operand is a {@code bool}; the dtype is that of the other two. */
  WHERE(3, Domain.ALL),
  COPYSIGN(2, Domain.FLOATS),
  FLOOR(1, Domain.FLOATS),
  CEIL(1, Domain.FLOATS),
  TRUNC(1, Domain.FLOATS),
  /** To the nearest whole number, ties to even. */
  ROUND(1, Domain.FLOATS),
  SQRT(1, Domain.FLOATS),
  SIN(1, Domain.ELEMENTARY),
  COS(1, Domain.ELEMENTARY),
  TAN(1, Domain.ELEMENTARY),
  ASIN(1, Domain.ELEMENTARY),
  ACOS(1, Domain.ELEMENTARY),
  ATAN(1, Domain.ELEMENTARY),
  ATAN2(2, Domain.ELEMENTARY),
  SINH(1, Domain.ELEMENTARY),
  COSH(1, Domain.ELEMENTARY),
  TANH(1, Domain.ELEMENTARY),
  EXP(1, Domain.ELEMENTARY),
  EXPM1(1, Domain.ELEMENTARY),
  LOG(1, Domain.ELEMENTARY),
  LOG1P(1, Domain.ELEMENTARY),
  POW(2, Domain.ELEMENTARY),
  HYPOT(2, Domain.ELEMENTARY);

  private enum Domain {
    ALL,
    NUMBERS,
    INTEGERS,
    BITS,
    FLOATS,
    ELEMENTARY
  }

  private final int arity;
  private final Domain domain;

  ScalarOp(int arity, Domain domain) {
    this.arity = arity;
    this.domain = domain;
  }

  public int arity() {
    return arity;
  }

  public boolean accepts(DType dtype) {
    return switch (domain) {
      case ALL -> true;
      case NUMBERS -> dtype != DType.BOOL;
      case INTEGERS -> dtype.isInteger();
      case BITS -> !dtype.isFloat();
      case FLOATS, ELEMENTARY -> dtype.isFloat();
    };
  }

  public DType result(DType operands) {
    return this == CMPLT || this == CMPLE || this == CMPEQ ? DType.BOOL : operands;
  }

  /** Whether C leaves it to libm, whose last bit may differ from the interpreter's. */
  public boolean isElementary() {
    return domain == Domain.ELEMENTARY;
  }

  public boolean isCommutative() {
    return switch (this) {
      case ADD, MUL, MAX, MIN, AND, OR, XOR, CMPEQ, HYPOT -> true;
      default -> false;
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
