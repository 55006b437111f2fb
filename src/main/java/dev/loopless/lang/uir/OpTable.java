package dev.loopless.lang.uir;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.LookupTable;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Op;
import dev.loopless.uir.Op.Plain;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;

/** Every op of UIR text: how it is written, and what it means in one line. */
public final class OpTable {
  private static final Map<String, Row> ROWS = new LinkedHashMap<>();

  /**
   * One op.
   *
   * @param op what it builds, with placeholders for whatever its literal and attributes give
   * @param usage such as {@code param n dtype= [shape=]}; an attribute in brackets is optional
   * @param required the keys of the attributes that it must have
   */
  public record Row(
      String name,
      Op op,
      String usage,
      List<String> required,
      List<String> optional,
      String documentation) {}

  static {
    row(new Op.Const(0), "v [dtype=]", "The literal v, cast to dtype if one is given.");
    row(new Op.Param(0), "n dtype= [shape=]", "Argument n of the enclosing call, counting from 0.");
    row(Plain.CALL, "f args…", "The value of f with its params bound to the arguments.");
    row(Plain.STACK, "a…", "A vector of one or more scalars of one dtype.");
    row(Plain.INDEX, "v i", "Lane i of the vector v; an error if there is no such lane.");
    row(Plain.CAST, "a dtype=", "Converts a: floats round, integers truncate, bool is a != 0.");
    row(Plain.ASSERT, "a b", "Holds if a equals b. The zeros are equal, and so are two NaNs.");
    row(ScalarOp.ADD, "a + b. Integers wrap and floats round.");
    row(new Op.Apply(ScalarOp.MUL), "a b [fuse=]", "a * b. Integers wrap and floats round.");
    row(ScalarOp.MAX, "The greater: NaN if either is, and 0.0 rather than -0.0.");
    row(ScalarOp.CMPLT, "Whether a < b; false if either is NaN.");
    row(ScalarOp.RECIP, "1 / a, for a float.");
    row(ScalarOp.XOR, "Exclusive or, of bools or bit by bit.");
    row(ScalarOp.SHL, "a shifted left by b bits; an error if b is negative or too large.");
    row(ScalarOp.DIV, "The integer quotient, rounded towards zero; an error if b is 0.");
    row(ScalarOp.MOD, "The remainder of div, with the sign of a; an error if b is 0.");
    row(new Op.Apply(ScalarOp.WHERE), "c a b", "a if c holds, otherwise b. Both are evaluated.");
    row(
        new Op.Buffer(0, List.of()),
        "n dtype= slot= [data=] [role=] [name=]",
        "n elements that outlive the program.");
    row(Plain.ALLOC, "n dtype=", "n elements of scratch memory, which start as zeros.");
    row(
        Plain.SHRINK,
        "m offset shape=",
        "A view of m: k elements for shape=[k], a scalar for shape=[].");
    row(Plain.LOAD, "v", "The contents of a view or of a whole version.");
    row(Plain.STORE, "v x", "Writes x into v. It takes effect in its after.");
    row(Plain.AFTER, "m s", "The next version of m: the one with the store s applied.");
    row(Plain.BITCAST, "a dtype=", "The bits of a, read as another dtype of the same size.");
    row(
        new Op.Shuffle(List.of()),
        "a b lanes=",
        "Picks lanes from the vectors a and b laid end to end.");
    row(
        Plain.FALLBACK,
        "c slow fast",
        "As where, for a c so rare that C computes slow behind a branch.");
    row(
        new Op.Lookup(new LookupTable(DType.BOOL, LongStream.of(0))),
        "i dtype= data=",
        "Element i of the data, or its nearer end if there is no such element.");
    UirFunction routine = new UirFunction("", Target.PORTABLE, new Graph(), List.of());
    row(
        new Op.Invoke(routine, false, null),
        "args… name=",
        "Runs a routine, whose inputs the arguments fill in order.");
    row(
        new Op.Invoke(routine, true, null),
        "args… name=",
        "Runs a routine on its own outputs while its first input holds.");
    row(
        new Op.Result(0, 0),
        "run slot= cell= [shape=]",
        "Reads one output of an invoke or a repeat, from a cell on.");
    row(ScalarOp.SUB, "a - b. Integers wrap and floats round.");
    row(ScalarOp.NEG, "-a. Integers wrap.");
    row(ScalarOp.ABS, "The absolute value. Integers wrap.");
    row(ScalarOp.MIN, "The lesser: NaN if either is, and -0.0 rather than 0.0.");
    row(ScalarOp.FDIV, "a / b, for floats.");
    row(ScalarOp.FMA, "a * b + c, rounded once.");
    row(ScalarOp.QUOT, "As div, but a zero divisor gives 0.");
    row(ScalarOp.REM, "As mod, also for floats, but a zero divisor gives 0 or NaN.");
    row(ScalarOp.SHR, "a shifted right by b bits, keeping its sign; errors as for shl.");
    row(ScalarOp.AND, "And, of bools or bit by bit.");
    row(ScalarOp.OR, "Or, of bools or bit by bit.");
    row(ScalarOp.NOT, "The opposite bool, or every bit flipped.");
    row(ScalarOp.CMPLE, "Whether a <= b; false if either is NaN.");
    row(ScalarOp.CMPEQ, "Whether a == b; false if either is NaN.");
    row(ScalarOp.COPYSIGN, "The magnitude of a with the sign of b.");
    row(ScalarOp.FLOOR, "a rounded down to a whole number.");
    row(ScalarOp.CEIL, "a rounded up to a whole number.");
    row(ScalarOp.TRUNC, "a rounded towards zero to a whole number.");
    row(ScalarOp.ROUND, "The nearest whole number, with ties to even.");
    row(ScalarOp.SQRT, "The square root, correctly rounded.");
    for (ScalarOp op : ScalarOp.values()) {
      if (op.isElementary()) {
        row(op, "The function " + op + " of C's <math.h>.");
      }
    }
  }

  private OpTable() {}

  /** The plain ops, then those of the extended dialect. */
  public static Collection<Row> rows() {
    return Collections.unmodifiableCollection(ROWS.values());
  }

  /** The row for a name that the grammar has as an op. */
  public static Row named(String name) {
    return Objects.requireNonNull(ROWS.get(name), name);
  }

  private static void row(ScalarOp op, String documentation) {
    row(new Op.Apply(op), "a b c".substring(0, 2 * op.arity() - 1), documentation);
  }

  private static void row(Op op, String operands, String documentation) {
    String name = op.mnemonic();
    List<String> required = new ArrayList<>();
    List<String> optional = new ArrayList<>();
    for (String word : operands.split(" ", -1)) {
      if (word.endsWith("=]")) {
        optional.add(word.substring(1, word.length() - 2));
      } else if (word.endsWith("=")) {
        required.add(word.substring(0, word.length() - 1));
      }
    }
    ROWS.put(
        name,
        new Row(
            name,
            op,
            name + " " + operands,
            List.copyOf(required),
            List.copyOf(optional),
            documentation));
  }
}
