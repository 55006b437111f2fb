package dev.loopless.structure;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * A matrix as scalars times a chain of factors: {@code 2 * A * B'} has one scaling and two factors.
 * Each is known by a number, which equal values share.
 */
record Form(List<Integer> scalings, List<Factor> factors) {
  /** A matrix that is not taken apart. Diagonal ones commute with each other. */
  record Factor(int number, int transposedNumber, boolean diagonal) {
    Factor transposed() {
      return new Factor(transposedNumber, number, diagonal);
    }
  }

  Form {
    List<Factor> sorted = new ArrayList<>(factors);
    for (int next = 1; next < sorted.size(); next++) {
      for (int i = next; i > 0 && belongsAfter(sorted.get(i - 1), sorted.get(i)); i--) {
        Collections.swap(sorted, i - 1, i);
      }
    }
    factors = sorted;
  }

  static Form of(Factor factor) {
    return new Form(List.of(), List.of(factor));
  }

  int length() {
    return scalings.size() + factors.size();
  }

  boolean isSymmetric() {
    return equals(transposed());
  }

  Form transposed() {
    List<Factor> reversed = new ArrayList<>(factors.stream().map(Factor::transposed).toList());
    Collections.reverse(reversed);
    return new Form(scalings, reversed);
  }

  /** Scalings keep their order, since each is rounded as written. */
  Form scaled(int scaling) {
    return new Form(Stream.concat(scalings.stream(), Stream.of(scaling)).toList(), factors);
  }

  Form times(Form right) {
    return new Form(
        Stream.concat(scalings.stream(), right.scalings.stream()).sorted().toList(),
        Stream.concat(factors.stream(), right.factors.stream()).toList());
  }

  private static boolean belongsAfter(Factor a, Factor b) {
    return a.diagonal && b.diagonal && a.number > b.number;
  }
}
