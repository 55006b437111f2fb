package dev.loopless.lang.matlab.value;

import static dev.loopless.scalar.ScalarOp.ADD;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.CMPLE;
import static dev.loopless.scalar.ScalarOp.CMPLT;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.OR;
import static dev.loopless.scalar.ScalarOp.SUB;
import static dev.loopless.scalar.ScalarOp.WHERE;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.IntegerRanges;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/**
 * Tells whether a condition of run time can hold beside some facts, by Boolean logic alone. A
 * comparison is an unknown of its own, unless conditions choose both its sides from a few whole
 * numbers, as they do for a flag or a length. Conditions become nodes of a binary decision diagram,
 * in which all contradictions are the one node {@link #NEVER}.
 */
final class Possibility {
  private static final int NEVER = 0;
  private static final int ALWAYS = 1;

  /** Past this much work everything counts as possible, which is always safe. */
  private static final int MOST_WORK = 20_000;

  /** A condition that lies deeper in another is an unknown, so that long programs stay quick. */
  private static final int MOST_DEPTH = 100;

  /** Sums of counts below this are exact in single precision. */
  private static final int GREATEST_COUNT = 1 << 22;

  /**
   * As a node: "if the unknown {@code a} then {@code b} else {@code c}". Also the key of a choice.
   */
  private record Triple(int a, int b, int c) {}

  private final Algebra algebra;
  private final List<Triple> nodes = new ArrayList<>(Collections.nCopies(2, new Triple(-1, 0, 0)));
  private final Map<Triple, Integer> numbers = new HashMap<>();
  private final Map<Triple, Integer> choices = new HashMap<>();
  private final Map<Entry, Integer> conditions = new HashMap<>();
  private final Map<Entry, Map<Integer, Integer>> counts = new HashMap<>();
  private int given = ALWAYS;
  private int work;
  private int depth;

  Possibility(Algebra algebra, List<IntegerRanges.Fact> facts) {
    this.algebra = algebra;
    for (IntegerRanges.Fact fact : facts) {
      int condition = of(fact.condition());
      given = fact.truth() ? choose(condition, given, NEVER) : choose(condition, NEVER, given);
    }
    algebra.steps().take(work / 2);
  }

  boolean allows(Matrix condition) {
    int before = work;
    int both = choose(of(condition), given, NEVER);
    algebra.steps().take((work - before) / 16);
    return both != NEVER || work > MOST_WORK;
  }

  private int of(Matrix condition) {
    return condition.cell(0) instanceof Cell.Entry cell
        ? of(new Entry(cell.source(), cell.index()))
        : (int) condition.cell(0).bits();
  }

  private int of(Entry written) {
    Entry entry = written.source();
    Integer known = conditions.get(entry);
    if (known == null) {
      depth++;
      known = ++work > MOST_WORK ? ALWAYS : translate(entry);
      depth--;
      conditions.put(entry, known);
    }
    return known;
  }

  private int translate(Entry entry) {
    Expr expr = entry.matrix();
    IntUnaryOperator operand = at -> of(entry.operand(at));
    if (!entry.isPresent()) {
      return NEVER;
    } else if (expr.op() instanceof Op.Constant constant) {
      return (int) constant.values().get(entry.index());
    } else if (depth > MOST_DEPTH) {
      return unknown();
    } else if (expr.is(NOT)) {
      return choose(operand.applyAsInt(0), NEVER, ALWAYS);
    } else if (expr.is(AND)) {
      return choose(operand.applyAsInt(0), operand.applyAsInt(1), NEVER);
    } else if (expr.is(OR)) {
      return choose(operand.applyAsInt(0), ALWAYS, operand.applyAsInt(1));
    } else if (expr.is(WHERE)) {
      return choose(operand.applyAsInt(0), operand.applyAsInt(1), operand.applyAsInt(2));
    } else if (expr.is(CMPEQ) || expr.is(CMPLT) || expr.is(CMPLE)) {
      Map<Integer, Integer> truths =
          combined(entry, (a, b) -> (a == b ? !expr.is(CMPLT) : a < b && !expr.is(CMPEQ)) ? 1 : 0);
      if (!truths.isEmpty()) {
        return truths.getOrDefault(1, NEVER);
      }
    }
    return unknown();
  }

  /** Each new one is asked first, so that extending a long conjunction takes one step. */
  private int unknown() {
    return node(++work, ALWAYS, NEVER);
  }

  /** When a number has each of a few small whole values. Empty if it may have others. */
  private Map<Integer, Integer> count(Entry written) {
    Entry entry = written.source();
    Map<Integer, Integer> known = counts.get(entry);
    if (known == null) {
      known = ++depth > MOST_DEPTH || ++work > MOST_WORK ? Map.of() : countOf(entry);
      depth--;
      known =
          known.size() <= 2 * Alternatives.MOST
                  && known.keySet().stream().allMatch(value -> Math.abs(value) < GREATEST_COUNT)
              ? known
              : Map.of();
      counts.put(entry, known);
    }
    return known;
  }

  private Map<Integer, Integer> countOf(Entry entry) {
    Expr expr = entry.matrix();
    if (!entry.isPresent()) {
      return Map.of(0, ALWAYS);
    } else if (expr.dtype() == DType.BOOL) {
      return either(of(entry), Map.of(1, ALWAYS), Map.of(0, ALWAYS));
    } else if (expr.op() instanceof Op.Constant constant) {
      double number = constant.values().number(entry.index());
      return number % 1 == 0 && Math.abs(number) < GREATEST_COUNT
          ? Map.of((int) number, ALWAYS)
          : Map.of();
    } else if (expr.op() instanceof Op.Variable
        || (expr.op() instanceof Op.Cast && expr.operand(0).dtype() == DType.BOOL)) {
      return count(entry.operand(0));
    } else if (expr.is(WHERE)) {
      Map<Integer, Integer> then = count(entry.operand(1));
      Map<Integer, Integer> otherwise = then.isEmpty() ? then : count(entry.operand(2));
      return otherwise.isEmpty() ? otherwise : either(of(entry.operand(0)), then, otherwise);
    }
    return expr.is(ADD)
        ? combined(entry, Integer::sum)
        : expr.is(SUB) ? combined(entry, (a, b) -> a - b) : Map.of();
  }

  private Map<Integer, Integer> either(
      int condition, Map<Integer, Integer> then, Map<Integer, Integer> otherwise) {
    Map<Integer, Integer> values = new TreeMap<>(then);
    values.putAll(otherwise);
    values.replaceAll(
        (value, unused) ->
            choose(
                condition, then.getOrDefault(value, NEVER), otherwise.getOrDefault(value, NEVER)));
    return values;
  }

  /** The values of an operation on two counts. */
  private Map<Integer, Integer> combined(Entry entry, IntBinaryOperator operation) {
    Map<Integer, Integer> left = count(entry.operand(0));
    Map<Integer, Integer> right = left.isEmpty() ? left : count(entry.operand(1));
    Map<Integer, Integer> values = new TreeMap<>();
    left.forEach(
        (a, whenA) ->
            right.forEach(
                (b, whenB) ->
                    values.merge(
                        operation.applyAsInt(a, b),
                        choose(whenA, whenB, NEVER),
                        (one, other) -> choose(one, ALWAYS, other))));
    return values;
  }

  private int choose(int condition, int then, int otherwise) {
    if (condition == ALWAYS || then == otherwise || work > MOST_WORK) {
      return then;
    } else if (condition == NEVER) {
      return otherwise;
    }
    Triple key = new Triple(condition, then, otherwise);
    Integer known = choices.get(key);
    if (known == null) {
      work++;
      int first =
          Math.max(nodes.get(condition).a, Math.max(nodes.get(then).a, nodes.get(otherwise).a));
      known =
          node(
              first,
              choose(
                  given(condition, first, true),
                  given(then, first, true),
                  given(otherwise, first, true)),
              choose(
                  given(condition, first, false),
                  given(then, first, false),
                  given(otherwise, first, false)));
      choices.put(key, known);
    }
    return known;
  }

  /** A node once the first unknown of all has a truth. */
  private int given(int number, int unknown, boolean truth) {
    Triple node = nodes.get(number);
    return node.a != unknown ? number : truth ? node.b : node.c;
  }

  private int node(int unknown, int then, int otherwise) {
    return then == otherwise
        ? then
        : numbers.computeIfAbsent(
            new Triple(unknown, then, otherwise),
            fresh -> {
              nodes.add(fresh);
              return nodes.size() - 1;
            });
  }
}
