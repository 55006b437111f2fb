package dev.loopless.lower.pack;

import dev.loopless.lower.formula.Scalar;
import java.util.List;

/** A need for scalars in some arrangement, whose cost depends on where they were computed. */
abstract sealed class Demand permits Pack, Store {
  /** How many chosen tilings have this demand. It is paid for once. */
  int users;

  /** The cost that the planner last counted. */
  int counted;

  /** The computed scalars whose homes decide the cost. */
  abstract List<Scalar> wanted();

  abstract int cost(Homes homes);
}
