package dev.loopless.lower.formula;

import dev.loopless.scalar.DType;
import dev.loopless.source.Span;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One number of a kernel. Equal formulas are one scalar, and ids put operands before users. */
public final class Scalar {
  private final int id;
  private final DType dtype;
  private final boolean one;
  private final Formula unfused;
  private Formula formula;

  /** The matrix in which it was computed, and its place there. */
  private final Site site;

  private int row;
  private int col;

  /** A sum or product that the user wrote: it rounds by itself and is fused with nothing. */
  boolean asWritten;

  private @Nullable Span origin;

  Scalar(int id, DType dtype, Formula formula, Site site) {
    this.id = id;
    this.dtype = dtype;
    this.unfused = formula;
    this.formula = formula;
    this.site = site;
    one = formula instanceof Formula.Constant constant && constant.value() == dtype.encode(1);
  }

  public int id() {
    return id;
  }

  public DType dtype() {
    return dtype;
  }

  public Formula formula() {
    return formula;
  }

  /** The formula that it was made with, before other sums were merged into it. */
  public Formula unfused() {
    return unfused;
  }

  /** Replaces the formula by an equal one. */
  public void rewrite(Formula equal) {
    formula = equal;
  }

  public Site site() {
    return site;
  }

  /** Gives it another place, when it joins the scalars of another matrix. */
  public void moveTo(int newRow, int newCol) {
    row = newRow;
    col = newCol;
  }

  /** The source text that first asked for it. */
  public Span origin() {
    return Objects.requireNonNull(origin);
  }

  public boolean hasOrigin() {
    return origin != null;
  }

  public void setOrigin(Span text) {
    origin = text;
  }

  /** Whether it is computed in one direction of a differentiation pass. */
  public boolean isTangent(int pass, int direction) {
    return isComputed() && site.pass() == pass && col == direction;
  }

  public int row() {
    return row;
  }

  public int col() {
    return col;
  }

  public boolean isAsWritten() {
    return asWritten;
  }

  public boolean isOne() {
    return one;
  }

  public boolean isConstant() {
    return formula instanceof Formula.Constant;
  }

  public boolean isAbsent() {
    return formula instanceof Formula.Constant constant && constant.absent();
  }

  public boolean isNegation() {
    return formula instanceof Formula.Negation;
  }

  /** Whether it takes an operation of its own, and so belongs to a group. */
  public boolean isComputed() {
    return !isConstant() && !isNegation() && !(formula instanceof Formula.Load);
  }

  /** The scalar without its sign change, if it has one. */
  public Scalar unsigned() {
    return formula instanceof Formula.Negation negation ? negation.operand() : this;
  }

  /** The value of a constant. */
  public long value() {
    return ((Formula.Constant) formula).value();
  }

  @Override
  public boolean equals(Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return id;
  }
}
