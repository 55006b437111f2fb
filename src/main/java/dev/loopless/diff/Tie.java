package dev.loopless.diff;

import dev.loopless.matrix.Entry;

/**
 * Where a switch changes over, in terms of the earliest quantity that decides it. So {@code max(x -
 * 1, 0)} and {@code abs(2 - 2x)} have the same tie: {@code x} at 1.
 *
 * @param radial whether the quantity is a norm at 0, which it can only leave upwards
 */
record Tie(Entry quantity, double at, boolean radial) {
  Tie {
    at += 0.0; // Records tell -0.0 from 0.0.
  }
}
