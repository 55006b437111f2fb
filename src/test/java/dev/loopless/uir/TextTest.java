package dev.loopless.uir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loopless.lang.uir.OpTable;
import dev.loopless.lang.uir.UirOutline;
import dev.loopless.lang.uir.UirProgram;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.Interval;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.scalar.Scalars;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.uir.check.UirChecker;
import dev.loopless.uir.print.UirPrinter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The agreement of the grammar, the op table, the reader, the printer and the manual. */
class TextTest {
  @Test
  void theGrammarHasExactlyTheOpsOfTheTable() throws IOException {
    String grammar = Files.readString(Path.of("grammar/Uir.g4"));
    String ops = grammar.substring(grammar.indexOf("\nOP\n"), grammar.indexOf("\nKEY "));
    assertThat(Pattern.compile("'(\\w+)'").matcher(ops).results().map(found -> found.group(1)))
        .containsExactlyInAnyOrderElementsOf(
            OpTable.rows().stream().map(OpTable.Row::name).toList());
  }

  @Test
  void theManualNamesEveryOpAndLimit() throws IOException {
    assertThat(Files.readString(Path.of("docs/uir.md")))
        .contains(OpTable.rows().stream().map(row -> "`" + row.name()).toList())
        .contains(
            Stream.of(
                    Limits.ELEMENTS,
                    Limits.LANES,
                    Limits.COMPARED_LANES,
                    Limits.CALL_STEPS,
                    Limits.INLINING_STEPS)
                .map(limit -> String.format(Locale.ROOT, "%,d", limit))
                .toList());
  }

  @Test
  void everyOpDtypeTargetAndNameReadsBack() {
    List<UirFunction> kernels = Stream.of(Target.values()).map(TextTest::everything).toList();
    kernels.forEach(UirChecker::verify);
    UirProgram read = UirProgram.readValid(new SourceFile("all.uir", UirPrinter.print(kernels)));
    assertThat(read.units().stream().map(unit -> describe(unit.kernel())))
        .containsExactlyElementsOf(kernels.stream().map(TextTest::describe).toList());
  }

  @Test
  void theVerifierRefusesAnIllTypedKernel() {
    Graph graph = new Graph();
    graph.apply(ScalarOp.ADD, graph.constant(DType.I32, 1), graph.constant(DType.I64, 1));
    assertThatThrownBy(
            () -> UirChecker.verify(new UirFunction("bad", Target.PORTABLE, graph, List.of())))
        .hasMessageContaining("add needs i32 here, not i64");
  }

  @Test
  void aHalfWrittenFileStillHasAnOutline() {
    UirProgram program =
        UirProgram.read(
            new SourceFile(
                "half.uir",
                "%x = param 0 dtype=i32\n%k = mod %x 4\n%y = add %k\n%z = mul %k %y ["));
    assertThat(program.diagnostics())
        .extracting(error -> error.span().line())
        .containsExactly(3, 4);
    UirOutline outline = UirOutline.of(program);
    UirOutline.Symbol k = outline.symbols().get(1);
    assertThat(k.uses())
        .extracting(Span::toString)
        .containsExactly("half.uir:3:10", "half.uir:4:10");
    assertThat(k.interval()).isEqualTo(new Interval(-3, 3));
    assertThat(outline.symbols())
        .extracting(symbol -> String.valueOf(symbol.type()))
        .containsExactly("i32", "i32", "null", "null");
    assertThat(outline.ops())
        .extracting(op -> op.row().name())
        .containsExactly("param", "mod", "add", "mul");
  }

  private static UirFunction everything(Target target) {
    Graph graph = new Graph();
    Node input = graph.buffer(0, DType.F64, 4);
    Node output = graph.buffer(1, DType.F64, 4);
    for (DType dtype : DType.values()) {
      Node vector = graph.broadcast(graph.constant(dtype, dtype.encode(-1e300 / 3)), 2);
      for (ScalarOp op : ScalarOp.values()) {
        if (op.accepts(dtype) && op != ScalarOp.WHERE) {
          graph.apply(op, Collections.nCopies(op.arity(), vector).toArray(Node[]::new));
        }
      }
      graph.apply(ScalarOp.WHERE, graph.cast(vector, DType.BOOL), vector, vector);
    }
    graph.bitcast(graph.constant(DType.F32, Scalars.bitcast(DType.I32, DType.F32, -5)), DType.I32);
    graph.constant(DType.F64, -1);
    graph.constant(DType.F64, DType.F64.encode(0.1));
    Node x = graph.load(input, 0, 4);
    graph.store(
        output,
        0,
        graph.fallback(graph.constant(DType.BOOL, 0), graph.shuffle(x, x, List.of(7, 0, 1, 1)), x));
    return new UirFunction(
        "k \"" + target + "\" # \\",
        target,
        graph,
        List.of(
            new BufferParameter("θ₀\n", input, Role.INPUT),
            new BufferParameter("0", output, Role.OUTPUT)));
  }

  private static String describe(UirFunction kernel) {
    return kernel.name()
        + kernel.target()
        + kernel.parameters()
        + kernel.graph().nodes().stream()
            .map(node -> node.op() + " " + node.operands() + node.type())
            .toList();
  }
}
