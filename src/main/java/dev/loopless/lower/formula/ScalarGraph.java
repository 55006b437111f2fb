package dev.loopless.lower.formula;

import dev.loopless.matrix.Subroutine;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.LookupTable;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.Diagnostic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Interns scalars and records where each was first computed. {@link ScalarBuilder} does the
 * folding.
 */
public final class ScalarGraph {
  private static final List<ScalarOp> OPS = List.of(ScalarOp.values());

  private final List<Scalar> scalars = new ArrayList<>();
  private final Map<Key, Scalar> interned = new HashMap<>();
  private final Map<LookupTable, Integer> tables = new HashMap<>();
  private Site site = new Site(0, Site.NO_PASS, false, false);
  private boolean mayPack = true;
  private int row;
  private int col;

  private enum Kind {
    CONSTANT,
    ABSENT,
    LOAD,
    NEGATION,
    SUM,
    APPLY,
    CAST,
    LOOKUP,
    FALLBACK,
    DISTINCT
  }

  private static final class Key {
    final Kind kind;
    final DType dtype;
    final long[] words;

    Key(Kind kind, DType dtype, long... words) {
      this.kind = kind;
      this.dtype = dtype;
      this.words = words;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Key that
          && kind == that.kind
          && dtype == that.dtype
          && Arrays.equals(words, that.words);
    }

    @Override
    public int hashCode() {
      long hash = kind.hashCode();
      for (long word : words) {
        hash = (hash ^ word ^ (word >>> 29)) * 0x9E3779B97F4A7C15L;
      }
      return (int) (hash >>> 32);
    }
  }

  public List<Scalar> scalars() {
    return scalars;
  }

  /** Starts a site for the scalars that follow. */
  public Site open(int pass, boolean packable, boolean afterDirections) {
    site = new Site(site.serial() + 1, pass, packable, afterDirections);
    at(0, 0);
    return site;
  }

  /** Starts another step of the operation at hand. */
  public void step(boolean packable) {
    open(site.pass(), packable && mayPack, site.afterDirections());
  }

  /** Builds a path that is rarely taken, and so should have no say in the layout of vectors. */
  public Scalar unpacked(Supplier<Scalar> path) {
    mayPack = false;
    Scalar result = path.get();
    mayPack = true;
    return result;
  }

  public void at(int newRow, int newCol) {
    row = newRow;
    col = newCol;
  }

  /** The role of the k-th term of each sum at this site. */
  public long role(int k) {
    return (long) site.serial() << 24 | k;
  }

  public Scalar constant(DType dtype, long value) {
    return intern(new Key(Kind.CONSTANT, dtype, value), new Formula.Constant(value, false));
  }

  public Scalar absent(DType dtype) {
    return intern(new Key(Kind.ABSENT, dtype), new Formula.Constant(0, true));
  }

  public Scalar load(DType dtype, int input, int offset, int mirrorOffset) {
    return intern(
        new Key(Kind.LOAD, dtype, input, offset), new Formula.Load(input, offset, mirrorOffset));
  }

  Scalar negation(Scalar operand) {
    return intern(
        new Key(Kind.NEGATION, operand.dtype(), operand.id()), new Formula.Negation(operand));
  }

  Scalar sum(List<Term> terms) {
    return intern(sumKey(terms), new Formula.Sum(terms));
  }

  /** The order of terms and of factors makes no difference. */
  private static Key sumKey(List<Term> terms) {
    long[] words = new long[terms.size()];
    for (int k = 0; k < words.length; k++) {
      Term term = terms.get(k);
      long low = Math.min(term.left().id(), term.right().id());
      long high = Math.max(term.left().id(), term.right().id());
      words[k] = high << 32 | low << 1 | (term.negative() ? 1 : 0);
    }
    Arrays.sort(words);
    return new Key(Kind.SUM, terms.get(0).left().dtype(), words);
  }

  Scalar apply(ScalarOp op, List<Scalar> operands) {
    long[] words = new long[operands.size() + 1];
    words[0] = OPS.indexOf(op);
    for (int i = 0; i < operands.size(); i++) {
      words[i + 1] = operands.get(i).id();
    }
    if (op.isCommutative()) {
      Arrays.sort(words, 1, words.length);
    }
    DType dtype = op.result(operands.get(operands.size() - 1).dtype());
    return intern(new Key(Kind.APPLY, dtype, words), new Formula.Apply(op, operands));
  }

  Scalar cast(Scalar operand, DType dtype) {
    return intern(new Key(Kind.CAST, dtype, operand.id()), new Formula.Cast(operand));
  }

  Scalar lookup(LookupTable table, Scalar index) {
    int serial = tables.computeIfAbsent(table, unused -> tables.size());
    return intern(
        new Key(Kind.LOOKUP, table.dtype(), serial, index.id()), new Formula.Lookup(table, index));
  }

  public Scalar fallback(Scalar rarely, Scalar slow, Scalar fast) {
    return intern(
        new Key(Kind.FALLBACK, fast.dtype(), rarely.id(), slow.id(), fast.id()),
        new Formula.Fallback(rarely, slow, fast));
  }

  /** A sum that is equal to no other scalar. */
  public Scalar distinctSum(Term term) {
    return intern(
        new Key(Kind.DISTINCT, term.left().dtype(), scalars.size()),
        new Formula.Sum(List.of(term)));
  }

  public Scalar refusal(DType dtype, Diagnostic reason) {
    return intern(new Key(Kind.DISTINCT, dtype, scalars.size()), new Formula.Refusal(reason));
  }

  /** Every call is a new one. Its dtype means nothing. */
  public Scalar call(Subroutine callee, List<Scalar> arguments) {
    return intern(
        new Key(Kind.DISTINCT, DType.BOOL, scalars.size()), new Formula.Call(callee, arguments));
  }

  public Scalar result(DType dtype, Scalar call, int result, int entry) {
    return intern(
        new Key(Kind.DISTINCT, dtype, scalars.size()), new Formula.Result(call, result, entry));
  }

  private Scalar intern(Key key, Formula formula) {
    Scalar scalar = interned.get(key);
    if (scalar == null) {
      scalar = new Scalar(scalars.size(), key.dtype, formula, site);
      scalar.moveTo(row, col);
      scalars.add(scalar);
      interned.put(key, scalar);
    }
    return scalar;
  }
}
