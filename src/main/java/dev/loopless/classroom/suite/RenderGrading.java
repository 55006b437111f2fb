package dev.loopless.classroom.suite;

import dev.loopless.classroom.suite.Candidate.Verb;
import dev.loopless.scalar.DType;
import dev.loopless.uir.Kernel;
import dev.loopless.uir.Op;
import dev.loopless.uir.Output;
import dev.loopless.uir.print.LiteralText;
import dev.loopless.uir.text.Program;
import dev.loopless.uir.text.Unit;
import dev.loopless.verify.CCompiler;
import dev.loopless.verify.Call;
import dev.loopless.verify.Harness;
import dev.loopless.verify.NativeFailure;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Grades a test marked {@code # render}, by building the C and running it on the buffers' data. */
final class RenderGrading {
  /** A comment, a string, or in its group one of the words of a loop. */
  private static final Pattern LOOP_OR_SKIPPED =
      Pattern.compile(
          "//[^\\n]*+|/\\*.*?\\*/|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|\\b(for|while|do|goto)\\b",
          Pattern.DOTALL);

  private RenderGrading() {}

  static void grade(Attempt attempt) {
    Program program = attempt.program();
    List<Output> right = Attempt.reference(program::outputs);
    String source = attempt.output(Verb.RENDER);
    for (Matcher found = LOOP_OR_SKIPPED.matcher(source); found.find(); ) {
      if (found.group(1) != null) {
        throw new TestFailure("the C is not loopless: it has the word '" + found.group(1) + "'");
      }
    }
    List<long[]> given =
        execute(attempt, source, program.units().stream().map(Unit::kernel).toList());
    for (int at = 0; at < right.size(); at++) {
      compare(right.get(at), given.get(at));
    }
  }

  private static List<long[]> execute(Attempt attempt, String source, List<Kernel> kernels) {
    CCompiler compiler =
        CCompiler.local()
            .exactFor(kernels.get(0).target())
            .with("-O2")
            .with(CCompiler.TRAP_UNDEFINED);
    List<Call> calls =
        kernels.stream()
            .map(
                kernel ->
                    Call.of(kernel, kernel.parameters().stream().map(RenderGrading::data).toList()))
            .toList();
    try {
      return Harness.build(attempt.workspace(), compiler, source, kernels)
          .run(calls, attempt.limit())
          .stream()
          .flatMap(List::stream)
          .toList();
    } catch (NativeFailure e) {
      throw new TestFailure(String.valueOf(e.getMessage()));
    }
  }

  private static long[] data(Kernel.Parameter parameter) {
    List<Long> data = ((Op.Buffer) parameter.buffer().op()).data();
    return Arrays.copyOf(
        data.stream().mapToLong(Long::longValue).toArray(), parameter.buffer().type().size());
  }

  private static void compare(Output right, long[] given) {
    DType dtype = right.parameter().buffer().dtype();
    for (int cell = 0; cell < given.length; cell++) {
      if (!dtype.sameBits(right.cells()[cell], given[cell])) {
        throw new TestFailure(
            right.parameter().name()
                + "["
                + cell
                + "] must be "
                + LiteralText.of(dtype, right.cells()[cell])
                + ", but the C leaves "
                + LiteralText.of(dtype, given[cell]));
      }
    }
  }
}
