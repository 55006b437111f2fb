package dev.loopless.lower.roll;

import dev.loopless.matrix.CallSite;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.scalar.DType;
import dev.loopless.source.Cancellation;
import dev.loopless.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds work that a kernel does several times on other numbers: the turns of a {@code for}, the
 * calls of a helper, and their derivatives. By now those are inlined, so it looks for stretches of
 * matrices that come from the same source text and are wired to each other in the same way.
 */
final class Repeats {
  /** How many of the following look-alikes of a matrix are tried as the start of a repeat. */
  private static final int PARTNERS = 32;

  /** From so many matrices on, two turns of a loop make no better function than one does. */
  private static final int LONG_TURN = 32;

  private static final int ROUNDS = 3;

  /** What a call costs, counted like work: in instructions. */
  private static final int CALL = 8;

  /** From so many entries on, a matrix is passed as an array of its own. */
  static final int LARGE = 12;

  /** Equal stretches, which do not overlap. */
  record Group(List<List<Expr>> stretches) {}

  /** Equal for matrices that may play the same part. */
  private record Fingerprint(
      Op op, Span origin, Pattern pattern, DType dtype, BitSet needed, List<Pattern> operands) {}

  private record Candidate(List<Integer> starts, int length, long gain) {}

  private final Needs needs;
  private final Payoff payoff;
  private final List<Expr> order;
  private final Map<Expr, Integer> positions = new HashMap<>();

  /** For each position, all those with its fingerprint. */
  private final List<List<Integer>> alike = new ArrayList<>();

  private final int[][] wires;
  private final int[] lastUse;
  private final List<Group> groups = new ArrayList<>();
  private final BitSet claimed = new BitSet();
  private long gain;

  private Repeats(Needs needs, Payoff payoff, List<Expr> order) {
    this.needs = needs;
    this.payoff = payoff;
    this.order = order;
    lastUse = new int[order.size()];
    wires = new int[order.size()][];
    Map<Fingerprint, List<Integer>> byFingerprint = new HashMap<>();
    for (Expr expr : order) {
      int position = positions.size();
      positions.put(expr, position);
      List<Pattern> operands = expr.operands().stream().map(Expr::pattern).toList();
      Fingerprint fingerprint =
          new Fingerprint(
              expr.op(), expr.origin(), expr.pattern(), expr.dtype(), needs.of(expr), operands);
      alike.add(byFingerprint.computeIfAbsent(fingerprint, unused -> new ArrayList<>()));
      alike.get(position).add(position);
      use(needs.sources(expr), position);
      wires[position] = wires(expr);
    }
    use(needs.results(), order.size());
  }

  private Repeats searched() {
    // A stretch that was chosen may have cut through others, whose remains then match anew.
    long before = 0;
    for (int round = 0; round == 0 || (round < ROUNDS && gain > before); round++) {
      before = gain;
      choose(candidates());
    }
    return this;
  }

  /**
   * Derivatives are made after their function, but repeat together with it once each matrix waits
   * until it is needed. So both orders are tried.
   */
  static Repeats in(Needs needs, Payoff payoff) {
    Repeats asMade = new Repeats(needs, payoff, withCallsWhole(needs.computed())).searched();
    Repeats asNeeded = new Repeats(needs, payoff, withCallsWhole(whenNeeded(needs))).searched();
    return asNeeded.gain > asMade.gain ? asNeeded : asMade;
  }

  /** An order alone, for code that is not to be small. */
  static Repeats none(Payoff payoff) {
    return new Repeats(payoff.needs(), payoff, withCallsWhole(payoff.needs().computed()));
  }

  /** Every computed matrix, operands first, with each stretch unbroken. */
  List<Expr> order() {
    return order;
  }

  /** About how many the code has, with each group's stretch just once. */
  long instructions() {
    return order.stream().mapToLong(this::instructions).sum() - gain;
  }

  private long instructions(Expr expr) {
    return payoff.hasLoops(expr) || expr.op() instanceof Op.Call ? 2L * CALL : needs.work(expr);
  }

  List<Group> groups() {
    return groups;
  }

  /** Moves the results of each call up to its first. */
  private static List<Expr> withCallsWhole(List<Expr> order) {
    Map<Object, List<Expr>> together = new LinkedHashMap<>();
    for (Expr expr : order) {
      Object key = expr.op() instanceof Op.Call ? CallSite.of(expr) : expr;
      together.computeIfAbsent(key, unused -> new ArrayList<>()).add(expr);
    }
    return together.values().stream().flatMap(List::stream).toList();
  }

  private static List<Expr> whenNeeded(Needs needs) {
    List<Expr> order = new ArrayList<>();
    Set<Expr> seen = new HashSet<>();
    Deque<Expr> path = new ArrayDeque<>();
    Deque<Iterator<Expr>> waiting = new ArrayDeque<>();
    waiting.push(latestFirst(needs.results()));
    while (!path.isEmpty() || waiting.element().hasNext()) {
      if (!waiting.element().hasNext()) {
        waiting.pop();
        order.add(path.pop());
        continue;
      }
      Expr next = waiting.element().next();
      if (Needs.isComputed(next) && seen.add(next)) {
        path.push(next);
        waiting.push(latestFirst(needs.sources(next)));
      }
    }
    return order;
  }

  private static Iterator<Expr> latestFirst(Set<Expr> matrices) {
    return matrices.stream().sorted(Comparator.comparingInt(Expr::id).reversed()).iterator();
  }

  private void use(Set<Expr> sources, int position) {
    sources.stream()
        .filter(Needs::isComputed)
        .forEach(source -> lastUse[position(source)] = position);
  }

  /** Arguments and constants come before everything. */
  private int position(Expr source) {
    return positions.getOrDefault(source, -1);
  }

  private List<Candidate> candidates() {
    List<Candidate> candidates = new ArrayList<>();
    Set<List<Integer>> tried = new HashSet<>();
    for (int start = 0, step; start < order.size(); start += step) {
      Cancellation.check();
      List<Integer> others = alike.get(start);
      int next = Collections.binarySearch(others, start) + 1;
      step = 0;
      for (int other : others.subList(next, Math.min(others.size(), next + PARTNERS))) {
        int length = commonLength(start, other, other - start);
        // What follows a long match is worth a look, but not what lies inside it.
        step = Math.max(step, length);
        if (length > 0 && tried.add(List.of(others.get(0), length))) {
          List<Integer> starts = new ArrayList<>(List.of(start));
          for (int later : others.subList(next, others.size())) {
            if (later >= starts.get(starts.size() - 1) + length
                && commonLength(start, later, length) == length) {
              starts.add(later);
            }
          }
          candidates.add(candidate(starts, length));
          if (length >= LONG_TURN && length == other - start) {
            break;
          }
        }
      }
      step = Math.max(1, step);
    }
    return candidates;
  }

  private int commonLength(int first, int second, int most) {
    int length = 0;
    while (length < most
        && second + length < order.size()
        && !claimed.get(first + length)
        && !claimed.get(second + length)
        && alike.get(first + length).get(0).equals(alike.get(second + length).get(0))
        && isWiredAlike(first, second, length)) {
      length++;
    }
    return length;
  }

  /** What one reads from inside its stretch, the other reads from the same place in its own. */
  private boolean isWiredAlike(int first, int second, int index) {
    int[] one = wires[first + index];
    int[] other = wires[second + index];
    for (int at = 0; at < one.length; at += 2) {
      int inOne = one[at] - first;
      int inOther = other[at] - second;
      if ((inOne >= 0 || inOther >= 0) && (inOne != inOther || one[at + 1] != other[at + 1])) {
        return false;
      }
    }
    return true;
  }

  /** The position and the index of the source of each entry that a matrix reads, in turn. */
  private int[] wires(Expr user) {
    IntStream.Builder wires = IntStream.builder();
    needs.forEachRead(user, source -> wires.add(position(source.matrix())).add(source.index()));
    return wires.build().toArray();
  }

  /** Calls that follow each other become one call in a loop, and then cost only their tables. */
  private Candidate candidate(List<Integer> starts, int length) {
    if (starts.size() < 2) {
      return new Candidate(starts, length, 0);
    }
    int start = starts.get(starts.size() - 2);
    long work = 0;
    long passed = 0;
    Map<Expr, BitSet> taken = new HashMap<>();
    for (int position = start; position < start + length; position++) {
      Expr expr = order.get(position);
      int entries = needs.of(expr).cardinality();
      work += instructions(expr);
      passed += lastUse[position] >= start + length ? passing(entries) : 0;
      needs.forEachRead(
          expr,
          source -> {
            if (position(source.matrix()) < start && Needs.known(source) == null) {
              taken.computeIfAbsent(source.matrix(), unused -> new BitSet()).set(source.index());
            }
          });
    }
    passed += taken.values().stream().mapToLong(entries -> passing(entries.cardinality())).sum();
    long saved = -work;
    for (int index = 0; index < starts.size(); index++) {
      boolean follows = index > 1 && starts.get(index) == starts.get(index - 1) + length;
      saved += work - (follows ? 1 + passed / 4 : CALL + passed);
    }
    // A body that does little besides passing numbers would also be slow.
    return new Candidate(starts, length, work < CALL + passed ? 0 : saved);
  }

  private static int passing(int entries) {
    return entries >= LARGE ? 3 : Math.min(entries, 4);
  }

  /**
   * The largest gain first. A candidate that has lost some stretches to it waits its turn again.
   */
  private void choose(List<Candidate> candidates) {
    PriorityQueue<Candidate> queue =
        new PriorityQueue<>(
            Comparator.comparingLong((Candidate each) -> -each.gain)
                .thenComparingInt(each -> each.starts.get(0))
                .thenComparingInt(Candidate::length));
    queue.addAll(candidates);
    while (!queue.isEmpty() && queue.element().gain > 0) {
      Candidate best = queue.remove();
      List<Integer> free =
          best.starts.stream()
              .filter(start -> claimed.get(start, start + best.length).isEmpty())
              .toList();
      if (free.size() == best.starts.size()) {
        free.forEach(start -> claimed.set(start, start + best.length));
        groups.add(
            new Group(
                free.stream().map(start -> order.subList(start, start + best.length)).toList()));
        gain += best.gain;
      } else if (free.size() > 1) {
        queue.add(candidate(free, best.length));
      }
    }
  }
}
