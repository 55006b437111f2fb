package dev.loopless.lang.matlab.resolve;

import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.lang.matlab.syntax.Identifier;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** What has been recorded about the nodes of the functions read so far. */
final class Mentions {
  final List<Mention> all = new ArrayList<>();
  final IdentityHashMap<Expression.Lambda, Scope> lambdas = new IdentityHashMap<>();
  final IdentityHashMap<Expression.End, ScopeReader.Enclosing> ends = new IdentityHashMap<>();
  private final IdentityHashMap<Identifier, Mention> byHead = new IdentityHashMap<>();

  void add(Mention mention) {
    all.add(mention);
    byHead.put(mention.head(), mention);
  }

  Mention of(Identifier head) {
    return Objects.requireNonNull(byHead.get(head), "a name outside the functions that were read");
  }
}
