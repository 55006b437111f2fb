package dev.loopless.lower.partition;

import dev.loopless.lower.elementary.Elementary;
import dev.loopless.lower.formula.Formula;
import dev.loopless.lower.formula.Scalar;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the scalars that an elementary function awaits, and that would wait for another such
 * function only because the rest of their matrix does. In a Runge-Kutta step of a mechanism, the
 * second stage's angles need none of the first stage's sines, although its rates do. Set apart,
 * they let the sines of both stages share a vector.
 */
final class EarlyArguments {
  private EarlyArguments() {}

  /** The ids of those scalars. */
  static BitSet of(List<Scalar> needed, int ids) {
    BitSet early = new BitSet();
    if (needed.stream().noneMatch(EarlyArguments::isFunction)) {
      return early;
    }
    // The most functions on any path to each scalar, and to any scalar of each site.
    int[] depths = new int[ids];
    Map<Integer, Integer> siteDepths = new HashMap<>();
    for (Scalar scalar : needed) {
      for (Scalar operand : scalar.formula().operands()) {
        int through = depths[operand.unsigned().id()] + (isFunction(operand.unsigned()) ? 1 : 0);
        depths[scalar.id()] = Math.max(depths[scalar.id()], through);
      }
      siteDepths.merge(scalar.site().serial(), depths[scalar.id()], Math::max);
    }
    BitSet awaited = new BitSet();
    for (int index = needed.size() - 1; index >= 0; index--) {
      Scalar scalar = needed.get(index);
      int depth = depths[scalar.id()];
      if (isFunction(scalar) || awaited.get(scalar.id())) {
        for (Scalar operand : scalar.formula().operands()) {
          if (depths[operand.unsigned().id()] == depth) {
            awaited.set(operand.unsigned().id());
          }
        }
        early.set(
            scalar.id(),
            scalar.site().packable() && depth < siteDepths.getOrDefault(scalar.site().serial(), 0));
      }
    }
    return early;
  }

  private static boolean isFunction(Scalar scalar) {
    return scalar.formula() instanceof Formula.Apply apply && Elementary.expands(apply.op());
  }
}
