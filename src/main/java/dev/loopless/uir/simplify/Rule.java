package dev.loopless.uir.simplify;

import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.LaneWise;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A rewrite that keeps a term's bits (any NaN for any NaN) wherever the term has no error, and
 * builds nothing that could fail there.
 *
 * @param equation what it does, for people
 * @param trigger the ops at which it is tried
 */
record Rule(
    String name,
    String equation,
    Predicate<Op> trigger,
    Predicate<UirTerm> precondition,
    Rewrite rewrite) {
  /** Builds the replacement. One that searches gives null if it finds none. */
  interface Rewrite {
    @Nullable UirTerm of(UirTerm term);
  }

  static Draft rule(String name, String equation, ScalarOp... ops) {
    return new Draft(
        name,
        equation,
        op -> op instanceof Op.Apply apply && List.of(ops).contains(apply.op()),
        t -> true);
  }

  static Draft rule(String name, String equation, Plain plain) {
    return new Draft(name, equation, op -> op == plain, t -> true);
  }

  /** A rule for every op that works lane by lane. */
  static Draft anyOp(String name, String equation) {
    return new Draft(name, equation, LaneWise::includes, t -> true);
  }

  /** A rule that still lacks its rewrite. */
  record Draft(
      String name, String equation, Predicate<Op> trigger, Predicate<UirTerm> precondition) {
    Draft when(Predicate<UirTerm> condition) {
      return new Draft(name, equation, trigger, precondition.and(condition));
    }

    Rule then(Rewrite rewrite) {
      return new Rule(name, equation, trigger, precondition, rewrite);
    }
  }
}
