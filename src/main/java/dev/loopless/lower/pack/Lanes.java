package dev.loopless.lower.pack;

import static java.util.Objects.requireNonNull;

import dev.loopless.lower.formula.Scalar;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Scalars side by side, some of them negated. An unused lane may hold anything. */
public final class Lanes {
  private final @Nullable Scalar[] scalars;
  private int used;
  private int negated;

  Lanes(int width) {
    scalars = new Scalar[width];
  }

  /** Only while the lanes are being put together: they are hashed afterwards. */
  void set(int lane, Scalar scalar, boolean negate) {
    scalars[lane] = scalar.unsigned();
    used |= 1 << lane;
    negated = (negated & ~(1 << lane)) | (negate != scalar.isNegation() ? 1 << lane : 0);
  }

  public int width() {
    return scalars.length;
  }

  /** A bit for each lane that is used. */
  public int used() {
    return used;
  }

  public int negated() {
    return negated;
  }

  public boolean isUsed(int lane) {
    return (used >> lane & 1) != 0;
  }

  public boolean isNegated(int lane) {
    return (negated >> lane & 1) != 0;
  }

  public Scalar get(int lane) {
    return requireNonNull(scalars[lane]);
  }

  public Scalar first() {
    return get(Integer.numberOfTrailingZeros(used));
  }

  /** Whether every used lane holds the same scalar, signs aside. */
  public boolean isUniform() {
    int id = first().id();
    for (Scalar scalar : scalars) {
      if (scalar != null && scalar.id() != id) {
        return false;
      }
    }
    return true;
  }

  boolean isConstant() {
    for (Scalar scalar : scalars) {
      if (scalar != null && !scalar.isConstant()) {
        return false;
      }
    }
    return true;
  }

  void negate(int lanes) {
    negated ^= lanes;
  }

  /** Repeats the first used lane in the unused ones. */
  void pad() {
    int first = Integer.numberOfTrailingZeros(used);
    for (int lane = 0; lane < scalars.length; lane++) {
      if (!isUsed(lane)) {
        set(lane, get(first), isNegated(first));
      }
    }
  }

  /** Whether a vector for these lanes serves for the others too. */
  public boolean covers(Lanes other) {
    if (width() != other.width() || (other.used & ~used) != 0) {
      return false;
    }
    for (int lane = 0; lane < scalars.length; lane++) {
      if (other.isUsed(lane) && !get(lane).equals(other.get(lane))) {
        return false;
      }
    }
    return (negated & other.used) == other.negated;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Lanes that
        && negated == that.negated
        && Arrays.equals(scalars, that.scalars);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(scalars) + negated;
  }
}
