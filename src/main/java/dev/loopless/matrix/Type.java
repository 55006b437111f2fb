package dev.loopless.matrix;

import dev.loopless.scalar.DType;

/** An expression's element type, and its shape with the entries that are structural zeros. */
public record Type(DType dtype, Pattern pattern) {
  public Shape shape() {
    return pattern.shape();
  }
}
