package dev.loopless.uir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.c.CRenderer;
import dev.loopless.classroom.suite.TrialArguments;
import dev.loopless.lang.uir.KernelText;
import dev.loopless.lang.uir.UirOutline;
import dev.loopless.lang.uir.UirProgram;
import dev.loopless.scalar.DType;
import dev.loopless.source.SourceFile;
import dev.loopless.uir.check.Intervals;
import dev.loopless.uir.check.UirChecker;
import dev.loopless.uir.print.UirPrinter;
import dev.loopless.uir.simplify.Inliner;
import dev.loopless.uir.simplify.Simplifier;
import dev.loopless.uir.simplify.Slice;
import dev.loopless.verify.CCompiler;
import dev.loopless.verify.Call;
import dev.loopless.verify.Harness;
import dev.loopless.verify.ScratchFolder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What must hold of every generated program. */
class PropertiesTest {
  @Property(seed = "1", tries = 500)
  void simplifyingPreservesBits(@ForAll long seed) {
    String text = RandomProgram.expression(seed);
    KernelText unit = RandomProgram.read(text);
    Node out = unit.out().orElseThrow();
    Slice original = new Slice(unit.kernel(), out, Map.of());
    Slice simplified = Simplifier.minimize(original).slice();
    UirChecker.verify(simplified.kernel());
    assertThat(simplified.cost())
        .as("%s", text)
        .isLessThanOrEqualTo(Inliner.inline(original).cost());
    assertThat(simplified.out().type()).isEqualTo(out.type());
    for (Map<Integer, long[]> arguments :
        TrialArguments.of(unit.graph().freeParams(List.of(out)))) {
      unlessError(() -> Interpreter.call(unit.graph(), out, arguments))
          .ifPresent(
              right ->
                  assertSameBits(
                      text,
                      out.dtype(),
                      Interpreter.call(simplified.kernel().graph(), simplified.out(), arguments),
                      right));
    }
  }

  @Property(seed = "2", tries = 150)
  void intervalsHoldEveryValueSeen(@ForAll long seed) {
    String text = RandomProgram.expression(seed);
    Graph graph = RandomProgram.read(text).graph();
    Intervals intervals = new Intervals(graph);
    for (Node node : graph.nodes().stream().filter(node -> node.dtype() == DType.I32).toList()) {
      for (Map<Integer, long[]> arguments : TrialArguments.of(graph.freeParams(List.of(node)))) {
        long[] lanes =
            unlessError(() -> Interpreter.call(graph, node, arguments)).orElse(new long[0]);
        assertThat(LongStream.of(lanes).allMatch(intervals.of(node)::contains))
            .as("%s of\n%s", node, text)
            .isTrue();
      }
    }
  }

  @Property(seed = "3", tries = 150)
  void simplifyingAKernelPreservesItsResults(@ForAll long seed) {
    String text = RandomProgram.kernel(seed);
    UirFunction kernel = RandomProgram.read(text).kernel();
    Random random = new Random(seed);
    UirFunction simplified = Simplifier.minimize(Slice.of(kernel)).slice().kernel();
    UirChecker.verify(simplified);
    for (int trial = 0; trial < 10; trial++) {
      List<long[]> buffers = buffers(kernel, random);
      unlessError(() -> Interpreter.run(kernel, buffers))
          .ifPresent(
              right ->
                  assertSameResults(text, kernel, Interpreter.run(simplified, buffers), right));
    }
  }

  @Property(seed = "4", tries = 100)
  void aPrintedKernelReadsBackAndRendersTheSame(@ForAll long seed) {
    List<UirFunction> kernels =
        List.of(inlined(RandomProgram.read(RandomProgram.kernel(seed)).kernel()));
    String printed = UirPrinter.print(kernels);
    List<UirFunction> read = List.of(RandomProgram.read(printed).kernel());
    assertThat(UirPrinter.print(read)).isEqualTo(printed);
    assertThat(CRenderer.render(read)).isEqualTo(CRenderer.render(kernels));
  }

  @Property(seed = "5", tries = 300)
  void aDamagedFileGetsLocatedErrorsAndAnOutline(@ForAll long seed) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder(RandomProgram.kernel(seed));
    for (int edit = 0; edit < 4; edit++) {
      int at = random.nextInt(text.length());
      text.replace(
          at,
          at + random.nextInt(6),
          List.of("", " ", "=", "[", "%", "é", "\n", "1").get(random.nextInt(8)));
    }
    UirProgram program = UirProgram.read(new SourceFile("damaged.uir", text.toString()));
    assertThat(program.diagnostics()).allMatch(error -> error.span() != null);
    assertThat(UirOutline.of(program).symbols())
        .isNotEmpty()
        .allMatch(symbol -> symbol.definition().text().equals(symbol.name()));
  }

  /** Inputs with a run-time error are run too, since the sanitizer must not stop them either. */
  @Example
  void renderedCEqualsTheInterpreter() {
    List<UirFunction> rendered = new ArrayList<>();
    List<Call> calls = new ArrayList<>();
    List<Optional<List<long[]>>> expected = new ArrayList<>();
    Random random = new Random(6);
    for (int number = 0; number < 50; number++) {
      UirFunction original = RandomProgram.read(RandomProgram.kernel(random.nextLong())).kernel();
      UirFunction inlined = inlined(original);
      rendered.add(
          new UirFunction("k" + number, inlined.target(), inlined.graph(), inlined.parameters()));
      for (int trial = 0; trial < 20; trial++) {
        List<long[]> buffers = buffers(original, random);
        calls.add(Call.of(rendered.get(number), buffers));
        expected.add(unlessError(() -> Interpreter.run(original, buffers)));
      }
    }
    assertThat(expected)
        .filteredOn(Optional::isPresent)
        .hasSizeBetween(calls.size() / 2, calls.size() - 1);
    try (ScratchFolder workspace = new ScratchFolder()) {
      CCompiler compiler =
          CCompiler.local().exactFor(Target.PORTABLE).with("-O2").with(CCompiler.TRAP_UNDEFINED);
      List<List<long[]>> results =
          Harness.build(workspace, compiler, CRenderer.render(rendered), rendered)
              .run(calls, Duration.ofMinutes(1));
      for (int call = 0; call < calls.size(); call++) {
        UirFunction kernel = calls.get(call).kernel();
        List<long[]> result = results.get(call);
        expected
            .get(call)
            .ifPresent(
                right ->
                    assertSameResults(UirPrinter.print(List.of(kernel)), kernel, result, right));
      }
    }
  }

  private static UirFunction inlined(UirFunction kernel) {
    return Inliner.inline(Slice.of(kernel)).kernel();
  }

  private static List<long[]> buffers(UirFunction kernel, Random random) {
    return kernel.parameters().stream()
        .map(
            parameter ->
                TrialArguments.values(
                    parameter.buffer().dtype(), parameter.buffer().type().size(), random))
        .toList();
  }

  private static <T> Optional<T> unlessError(Supplier<T> run) {
    try {
      return Optional.of(run.get());
    } catch (NodeException error) {
      return Optional.empty();
    }
  }

  private static void assertSameResults(
      String text, UirFunction kernel, List<long[]> given, List<long[]> right) {
    for (int slot = 0; slot < right.size(); slot++) {
      assertSameBits(
          text, kernel.parameters().get(slot).buffer().dtype(), given.get(slot), right.get(slot));
    }
  }

  private static void assertSameBits(String text, DType dtype, long[] given, long[] right) {
    if (!IntStream.range(0, right.length)
        .allMatch(lane -> dtype.sameBits(given[lane], right[lane]))) {
      assertThat(given).as("%s", text).isEqualTo(right);
    }
  }
}
