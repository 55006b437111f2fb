package dev.loopless.classroom.suite;

import dev.loopless.classroom.suite.Candidate.Verb;
import dev.loopless.lang.uir.KernelText;
import dev.loopless.lang.uir.UirProgram;
import dev.loopless.scalar.DType;
import dev.loopless.uir.Op;
import dev.loopless.uir.Output;
import dev.loopless.uir.Type;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.print.LiteralText;
import dev.loopless.verify.CCompiler;
import dev.loopless.verify.Call;
import dev.loopless.verify.Harness;
import dev.loopless.verify.NativeFailure;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Grades a test marked {@code # render}, by building the C and running it on the buffers' data. */
final class RenderGrading {
  /** Each array is followed by this many cells, which the C must leave alone. */
  private static final int MARGIN = 16;

  private static final int MARGIN_VALUE = 85;

  private RenderGrading() {}

  static void grade(Attempt attempt) {
    UirProgram program = attempt.program();
    List<Output> right = Attempt.reference(program::outputs);
    String source = attempt.output(Verb.RENDER);
    List<UirFunction> kernels = program.kernels().stream().map(KernelText::kernel).toList();
    inspect(source, kernels);
    List<long[]> given = execute(attempt, source, kernels);
    for (int at = 0; at < right.size(); at++) {
      compare(right.get(at), given.get(at));
    }
  }

  private static void inspect(String source, List<UirFunction> kernels) {
    CText text = new CText(source);
    Optional<String> loop =
        text.loopWord()
            .map(word -> "it has the word '" + word + "'")
            .or(() -> text.recursiveFunction().map(function -> function + " calls itself"));
    if (loop.isPresent()) {
      throw new TestFailure("the C is not loopless: " + loop.get());
    }
    for (UirFunction kernel : kernels) {
      if (!source.contains(kernel.name())) {
        throw new TestFailure("render printed no function called " + kernel.name());
      }
    }
  }

  private static List<long[]> execute(Attempt attempt, String source, List<UirFunction> kernels) {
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

  private static long[] data(UirFunction.BufferParameter parameter) {
    List<Long> data = ((Op.Buffer) parameter.buffer().op()).data();
    Type type = parameter.buffer().type();
    long[] cells =
        Arrays.copyOf(data.stream().mapToLong(Long::longValue).toArray(), type.size() + MARGIN);
    Arrays.fill(cells, type.size(), cells.length, type.dtype().encode(MARGIN_VALUE));
    return cells;
  }

  private static void compare(Output right, long[] given) {
    DType dtype = right.parameter().buffer().dtype();
    for (int cell = right.cells().length; cell < given.length; cell++) {
      if (given[cell] != dtype.encode(MARGIN_VALUE)) {
        throw new TestFailure(
            "the C writes " + right.parameter().name() + "[" + cell + "], which is past the end");
      }
    }
    for (int cell = 0; cell < right.cells().length; cell++) {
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
