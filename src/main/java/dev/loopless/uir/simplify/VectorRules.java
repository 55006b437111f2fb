package dev.loopless.uir.simplify;

import static dev.loopless.uir.simplify.Rule.rule;

import dev.loopless.scalar.Interval;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The rules for building vectors and taking them apart. */
final class VectorRules {
  /** An index that may pick among more lanes is not examined, to keep the pass linear. */
  private static final int MOST_LANES = 256;

  static final List<Rule> RULES =
      List.of(
          rule(
                  "index-stack",
                  "index (stack a…) i → a, if every lane that i can pick is a",
                  Plain.INDEX)
              .when(t -> !reachable(t).isEmpty())
              .when(
                  t ->
                      Collections.frequency(reachable(t), reachable(t).get(0))
                          == reachable(t).size())
              .then(t -> reachable(t).get(0)),
          rule("index-only-lane", "index v i → index v 0, if v has one lane", Plain.INDEX)
              .when(t -> t.a().lanes() == 1 && !t.b().isConstant())
              .then(t -> t.with(t.a(), t.b().constant(0))),
          rule("restack", "stack (index v 0) (index v 1) … → v", Plain.STACK)
              .when(t -> t.a().is(Plain.INDEX) && t.a().a().lanes() == t.lanes())
              .when(
                  t ->
                      IntStream.range(0, t.lanes())
                          .allMatch(lane -> isLane(t.operands().get(lane), t.a().a(), lane)))
              .then(t -> t.a().a()),
          new Rule.Draft(
                  "shuffle-nothing",
                  "a shuffle that keeps a's lanes in place → a",
                  op -> op instanceof Op.Shuffle,
                  t -> true)
              .when(t -> t.lanes() == t.a().lanes())
              .when(
                  t ->
                      ((Op.Shuffle) t.node().op())
                          .lanes()
                          .equals(IntStream.range(0, t.lanes()).boxed().toList()))
              .then(UirTerm::a));

  private VectorRules() {}

  /** The positions that an index can have without an error. */
  static Interval positions(UirTerm index) {
    return new Interval(0, index.a().lanes() - 1).intersect(index.b().range());
  }

  /** The scalars at those positions, or none if they are unknown. */
  static List<UirTerm> reachable(UirTerm index) {
    Interval positions = positions(index);
    return index.a().is(Plain.STACK) && positions.max() - positions.min() < MOST_LANES
        ? index.a().operands().subList((int) positions.min(), (int) positions.max() + 1)
        : List.of();
  }

  private static boolean isLane(UirTerm scalar, UirTerm vector, int lane) {
    return scalar.is(Plain.INDEX) && scalar.a().equals(vector) && scalar.b().isExactly(lane);
  }
}
