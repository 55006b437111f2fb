package dev.loopless.verify.numeric;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.compiler.Options;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Graph;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Kernel.Port;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Picks;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.source.DiagnosticPrinter;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import dev.loopless.uir.Target;
import dev.loopless.verify.sample.RandomSamples;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import dev.loopless.verify.sample.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The check, given a compiler that spoils the Jacobian of {@code sin.(A * x)}. */
class PlantedNumericFaultsTest {
  enum Fault {
    NONE,
    TRANSPOSED,
    ONE_ENTRY_DROPPED,
    ONE_PART_IN_TEN_THOUSAND,
    WRONG_SIGN,
    NOT_A_NUMBER
  }

  private static final Options VECTOR = Options.DEFAULTS.withTarget(Target.AVX2);

  private final Kernel kernel = kernel();
  private final List<Sample> samples = RandomSamples.of(Routine.of(kernel, VECTOR).inputs(), 12, 1);

  @ParameterizedTest
  @EnumSource
  void theReferenceFindsIt(Fault fault) {
    assertThat(verdict(fault).mismatch().isPresent()).isEqualTo(fault != Fault.NONE);
  }

  @Test
  void theReportNamesTheEntryAndTheInput() {
    Verdict verdict = verdict(Fault.ONE_ENTRY_DROPPED);
    assertThat(DiagnosticPrinter.PLAIN.print(List.of(verdict.mismatch().orElseThrow())))
        .contains("J[3, 2] is 0.0, but should be", "on random input 1: f([");
  }

  /** The faulty code comes second, as a batch's does. */
  private Verdict verdict(Fault fault) {
    List<Routine> routines =
        List.of(Routine.of(kernel, VECTOR), Routine.of(planted(kernel, fault), VECTOR));
    return ReferenceCheck.verdict(kernel, List.of(0), routines, samples);
  }

  private static Kernel planted(Kernel kernel, Fault fault) {
    Graph graph = kernel.graph();
    List<Expr> results = new ArrayList<>(kernel.results());
    Expr right = results.get(0);
    results.set(
        0,
        switch (fault) {
          case NONE -> right;
          case TRANSPOSED -> graph.transpose(right);
          case ONE_ENTRY_DROPPED -> graph.gather(right.shape(), right, at -> at == 5 ? -1 : at);
          case ONE_PART_IN_TEN_THOUSAND ->
              graph.elementwise(
                  ScalarOp.MUL, Op.Rounding.FREE, right, graph.scalar(DType.F64, 1.0001));
          case NOT_A_NUMBER ->
              graph.elementwise(
                  ScalarOp.MUL, Op.Rounding.FREE, right, graph.scalar(DType.F64, Double.NaN));
          case WRONG_SIGN -> graph.elementwise(ScalarOp.NEG, Op.Rounding.FREE, right);
        });
    return kernel.withResults(results);
  }

  private static Kernel kernel() {
    Span span = new Span(new SourceFile("f.mx", "f"), 0, 1);
    Graph graph = new Graph(DType.F64, span);
    Expr a = graph.node(new Op.Input(0, "A", new Shape(3, 3), DType.F64, Structure.DENSE));
    Expr x = graph.node(new Op.Input(1, "x", new Shape(3, 1), DType.F64, Structure.DENSE));
    Expr variable = graph.variable("x", x);
    Expr f = graph.elementwise(ScalarOp.SIN, Op.Rounding.AS_WRITTEN, graph.product(a, variable));
    Expr jacobian = graph.node(new Op.Jacobian(new Picks(3, at -> 1, at -> at)), f, variable);
    return new Kernel(
        "f",
        span,
        "",
        graph,
        List.of(
            new Port("A", span, a, Structure.DENSE, false),
            new Port("x", span, x, Structure.DENSE, false)),
        List.of(new Port("J", span, jacobian, Structure.DENSE, false)));
  }
}
