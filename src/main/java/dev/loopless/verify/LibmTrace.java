package dev.loopless.verify;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import dev.loopless.scalar.Semantics;
import dev.loopless.source.SourceFile;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The answers that libm gave to compiled C, as arithmetic for the interpreter. Libm's last bit is
 * all that the two may differ in, and a kernel can amplify it or branch on it without limit. With
 * the same answers they must agree exactly, so no tolerance is needed.
 */
final class LibmTrace implements Semantics {
  /** Each side may be 2 units in the last place from the truth. */
  private static final int ULPS = 4;

  private record Question(ScalarOp op, DType dtype, long a, long b) {
    Question {
      b = op.arity() == 2 ? b : 0;
    }
  }

  private final Map<Question, Double> answers = new HashMap<>();

  /** Reads the lines that {@code libm-trace.c} printed. */
  LibmTrace(String printed) {
    printed
        .lines()
        .map(line -> line.split(" ", -1))
        .filter(words -> words.length == 5)
        .forEach(this::add);
  }

  /** A compiler whose programs print every call of an elementary function. */
  static CCompiler recording(CCompiler compiler, ScratchFolder workspace) {
    String printer = SourceFile.resource(LibmTrace.class, "libm-trace.c").text();
    return intercepting(compiler, workspace)
        .with(workspace.write("libm-trace.c", printer).toString());
  }

  /** A compiler for object files that a {@link #recording} one will link. */
  static CCompiler intercepting(CCompiler compiler, ScratchFolder workspace) {
    StringBuilder header =
        new StringBuilder(SourceFile.resource(LibmTrace.class, "libm-trace.h").text());
    for (ScalarOp op : ScalarOp.values()) {
      for (String suffix : op.isElementary() ? List.of("", "f") : List.<String>of()) {
        header.append(
            String.format(
                Locale.ROOT,
                "#define %1$s%2$s(...) LOOPLESS_trace%3$d%2$s(\"%4$s\", %1$s%2$s, __VA_ARGS__)\n",
                op,
                suffix,
                op.arity(),
                op.name()));
      }
    }
    return compiler.with("-include", workspace.write("libm-trace.h", header.toString()).toString());
  }

  @Override
  public long apply(ScalarOp op, DType dtype, long a, long b, long c) {
    long ours = Scalars.apply(op, dtype, a, b, c);
    Double theirs = op.isElementary() ? answers.get(new Question(op, dtype, a, b)) : null;
    if (theirs == null) {
      return ours;
    }
    double number = dtype.decode(ours);
    double unit = dtype.ulp(number);
    boolean near = Double.isFinite(number) && Math.abs(theirs - number) <= ULPS * unit;
    return near ? dtype.encode(theirs) : ours;
  }

  private void add(String[] words) {
    answers.put(
        new Question(
            ScalarOp.valueOf(words[0]), DType.valueOf(words[1]), bits(words[2]), bits(words[3])),
        Double.longBitsToDouble(bits(words[4])));
  }

  private static long bits(String hexadecimal) {
    return Long.parseUnsignedLong(hexadecimal, 16);
  }
}
