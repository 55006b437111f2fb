package dev.loopless.lower.pack;

import dev.loopless.lower.expand.Scalar;

/** A need for scalars in some arrangement, whose cost depends on where they were computed. */
abstract sealed class Demand permits Pack, Store {
  /** How many chosen tilings have this demand. It is paid for once. */
  int users;

  /** The cost that the planner last counted. */
  int counted;

  abstract int width();

  abstract boolean isUsed(int lane);

  abstract Scalar scalar(int lane);

  abstract int cost(Homes homes);
}
