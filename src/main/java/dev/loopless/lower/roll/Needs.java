package dev.loopless.lower.roll;

import static java.util.Objects.requireNonNull;

import dev.loopless.matrix.Cost;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Subroutine;
import dev.loopless.scalar.DType;
import dev.loopless.uir.rolled.Datum;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Which entries of each matrix the results need. A <em>view</em>, such as a transpose, only shows
 * the entries of other matrices, so a need is recorded at the entry's <em>source</em>.
 */
final class Needs {
  /** From this size on, a product is computed whole rather than in a ragged part. */
  private static final int WORTH_TIDYING = 48;

  private final Map<Expr, BitSet> needed = new HashMap<>();
  private final Map<Expr, List<BitSet>> reads = new HashMap<>();
  private final Map<Expr, Integer> readers = new HashMap<>();
  private final Map<Expr, Set<Expr>> sources = new HashMap<>();
  private final Map<Expr, Long> work = new HashMap<>();
  private final Set<Expr> results = new LinkedHashSet<>();
  private final List<Expr> computed = new ArrayList<>();

  Needs(List<Expr> roots) {
    for (Expr root : roots) {
      results.addAll(require(root, present(root)));
    }
    List<Expr> all = Expr.reachable(roots);
    for (int index = all.size() - 1; index >= 0; index--) {
      Expr expr = all.get(index);
      if (needed.containsKey(expr) && isComputed(expr)) {
        computed.add(expr);
        tidy(expr);
        reads.put(expr, operandEntries(expr));
        Set<Expr> from = new LinkedHashSet<>();
        for (int operand = 0; operand < expr.operands().size(); operand++) {
          from.addAll(require(expr.operand(operand), reads(expr, operand)));
        }
        sources.put(expr, from);
      }
    }
    Collections.reverse(computed);
  }

  /** The matrices that take work, operands first. */
  List<Expr> computed() {
    return computed;
  }

  boolean includeRefusal() {
    return computed.stream()
        .anyMatch(
            expr ->
                expr.op() instanceof Op.Refusal
                    || (expr.op() instanceof Op.Call call
                        && Subroutine.everythingBehind(call.callee().body().results()).stream()
                            .anyMatch(inner -> inner.op() instanceof Op.Refusal)));
  }

  /** About how many operations the needed entries of a computed matrix take. */
  long work(Expr expr) {
    return work.computeIfAbsent(
        expr, unused -> Cost.of(expr) * of(expr).cardinality() / expr.pattern().count());
  }

  BitSet of(Expr source) {
    return requireNonNull(needed.get(source));
  }

  /** The entries of an operand that a computed matrix reads. */
  BitSet reads(Expr user, int operand) {
    return requireNonNull(reads.get(user)).get(operand);
  }

  /** The matrices that those entries come from. */
  Set<Expr> sources(Expr user) {
    return requireNonNull(sources.get(user));
  }

  /** The matrices that the results' entries come from. */
  Set<Expr> results() {
    return results;
  }

  /** How many operands and results take entries from it. */
  int readers(Expr source) {
    return readers.getOrDefault(source, 0);
  }

  /** Tells the source of each entry that a computed matrix reads. */
  void forEachRead(Expr user, Consumer<Entry> consumer) {
    for (int index = 0; index < user.operands().size(); index++) {
      Expr operand = user.operand(index);
      reads(user, index).stream().forEach(entry -> consumer.accept(source(operand, entry)));
    }
  }

  static boolean isComputed(Expr source) {
    return !(source.op() instanceof Op.Input || source.op() instanceof Op.Constant);
  }

  static boolean isDeclaredSymmetric(Expr matrix) {
    return matrix.op() instanceof Op.Input input && input.structure() == Structure.SYMMETRIC;
  }

  /** The entry that a view shows at a present entry, or null if the matrix is no view. */
  static @Nullable Entry shown(Expr expr, int entry) {
    if (expr.op() instanceof Op.Gather gather) {
      return new Entry(expr.operand(gather.picks().operand(entry)), gather.picks().entry(entry));
    } else if (expr.op() instanceof Op.Transpose) {
      return new Entry(expr.operand(0), expr.shape().mirror(entry));
    }
    return expr.op() instanceof Op.Directions ? new Entry(expr.operand(0), entry) : null;
  }

  static Entry source(Expr expr, int entry) {
    Entry source = new Entry(expr, entry);
    for (Entry next = shown(expr, entry); next != null; next = shown(next.matrix(), next.index())) {
      source = next;
    }
    return source;
  }

  /** The value of a source, if that is known. */
  static Datum.@Nullable Literal known(Entry source) {
    DType dtype = source.matrix().dtype();
    if (source.matrix().op() instanceof Op.Constant constant) {
      return new Datum.Literal(dtype, constant.values().get(source.index()));
    }
    return source.matrix().op() instanceof Op.Input input && input.structure() == Structure.IDENTITY
        ? new Datum.Literal(dtype, dtype.encode(1))
        : null;
  }

  static BitSet present(Expr expr) {
    return entries(expr.shape(), expr.pattern()::has);
  }

  static BitSet entries(Shape shape, IntPredicate test) {
    BitSet entries = new BitSet(shape.size());
    for (int entry = 0; entry < shape.size(); entry++) {
      entries.set(entry, test.test(entry));
    }
    return entries;
  }

  private Set<Expr> require(Expr expr, BitSet entries) {
    Set<Expr> from = new LinkedHashSet<>();
    for (int entry = entries.nextSetBit(0); entry >= 0; entry = entries.nextSetBit(entry + 1)) {
      Entry source = source(expr, entry);
      needed.computeIfAbsent(source.matrix(), unused -> new BitSet()).set(source.index());
      from.add(source.matrix());
    }
    from.forEach(source -> readers.merge(source, 1, Integer::sum));
    return from;
  }

  /** A few entries too many cost less than the tables that would skip them. */
  private void tidy(Expr expr) {
    BitSet wanted = of(expr);
    int count = wanted.cardinality();
    if (expr.isProductOfTwo() && count >= WORTH_TIDYING && 2 * count >= expr.pattern().count()) {
      Shape shape = expr.shape();
      List<Nests.Point> points =
          wanted.stream().mapToObj(at -> new Nests.Point(shape.row(at), shape.col(at))).toList();
      if (Trapezoid.cover(points).size() > 2) {
        wanted.or(present(expr));
      }
    }
  }

  private List<BitSet> operandEntries(Expr expr) {
    BitSet wanted = of(expr);
    if (expr.isProductOfTwo()) {
      Pattern part = Pattern.of(expr.shape(), wanted::get);
      Pattern left = expr.operand(0).pattern();
      Pattern right = expr.operand(1).pattern();
      return List.of(
          both(left, part.times(right.transposed())), both(right, left.transposed().times(part)));
    }
    List<BitSet> entries = new ArrayList<>();
    for (Expr operand : expr.operands()) {
      BitSet read = present(operand);
      if (isEntryByEntry(expr)) {
        BitSet used = new BitSet();
        wanted.stream().forEach(at -> used.set(operand.shape().broadcastEntry(expr.shape(), at)));
        read.and(used);
      }
      entries.add(read);
    }
    return entries;
  }

  static boolean isEntryByEntry(Expr expr) {
    return expr.op() instanceof Op.Elementwise || expr.op() instanceof Op.Cast;
  }

  private static BitSet both(Pattern a, Pattern b) {
    return entries(a.shape(), at -> a.has(at) && b.has(at));
  }
}
