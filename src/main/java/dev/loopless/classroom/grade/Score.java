package dev.loopless.classroom.grade;

import dev.loopless.classroom.Criterion;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The points for one submission.
 *
 * @param parts one for each weight; none if the exercise is worth one point, for a pass
 * @param progress the share of its weight that a part without a fault earns, from 0 to 1
 */
public record Score(BigDecimal points, BigDecimal most, List<Part> parts, BigDecimal progress) {
  public record Part(Criterion criterion, boolean met, BigDecimal points, BigDecimal weight) {}

  static Score allOrNothing(boolean passed) {
    BigDecimal points = passed ? BigDecimal.ONE : BigDecimal.ZERO;
    return new Score(points, BigDecimal.ONE, List.of(), points);
  }

  static Score weighted(
      Map<Criterion, BigDecimal> weights, Predicate<Criterion> isMet, BigDecimal progress) {
    List<Part> parts = new ArrayList<>();
    weights.forEach(
        (criterion, weight) -> {
          boolean met = isMet.test(criterion);
          parts.add(
              new Part(
                  criterion,
                  met,
                  plain(met ? weight.multiply(progress) : BigDecimal.ZERO),
                  plain(weight)));
        });
    return new Score(sum(parts, Part::points), sum(parts, Part::weight), parts, progress);
  }

  private static BigDecimal sum(List<Part> parts, Function<Part, BigDecimal> number) {
    return plain(parts.stream().map(number).reduce(BigDecimal.ZERO, BigDecimal::add));
  }

  /** Prints as 10, rather than as 10.0 or 1E+1. */
  private static BigDecimal plain(BigDecimal number) {
    return new BigDecimal(number.stripTrailingZeros().toPlainString());
  }
}
