package dev.loopless.lower.validate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.loopless.compiler.Options;
import dev.loopless.compiler.Stages;
import dev.loopless.lower.Lowered;
import dev.loopless.lower.Lowering;
import dev.loopless.lower.batch.Batching;
import dev.loopless.lower.expand.Expander;
import dev.loopless.lower.expand.Expansion;
import dev.loopless.lower.formula.Entries;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.testing.Kernels;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Plants faults in right lowerings. Every other test shows that right ones pass. */
class ValidatorTest {
  private static final String MODEL =
      """
      @matexpr function f(A::SMatrix{5,5}, x::SVector{5}, s)
          y = A' * (x .* [1, -1, 1, -1, 1]) - x / sqrt(s * s + 1)
          ifelse.(x .< s, y, x .* y), A - A' * s
      end
      """;

  @ParameterizedTest
  @EnumSource(Target.class)
  void everyFaultInTheInstructionsThatChangesAResultIsFound(Target target) {
    Stages stages = new Stages(Options.DEFAULTS.withTarget(target));
    Kernel kernel = stages.simplified(Kernels.elaborate(MODEL));
    Lowered lowered = stages.lowerSimplified(kernel);
    Expansion expansion = Expander.expand(kernel, lowered.signature(), /* forLanes= */ false);
    assertFaultsAreFound(
        lowered.kernel(),
        faulty -> Validator.check(kernel, lowered.signature(), expansion, faulty, Map.of()));
  }

  @Test
  void everyFaultInABatchThatChangesAResultIsFound() {
    Kernel kernel = Kernels.STAGES.simplified(Kernels.elaborate(MODEL));
    Lowered instance = Lowering.lowerToScalars(kernel, "f", Target.AVX2, Layout.COL);
    Batch batch = Batching.of(instance.kernel(), Set.of(2), DType.F64);
    assertFaultsAreFound(
        batch.lanes(),
        faulty ->
            BatchValidator.check(
                new Batch(batch.instance(), batch.shared(), batch.setup(), faulty, batch.width())));
  }

  /** The first result is given the scalars of the second, as a wrong folding might. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x - y                         | y - x
          x ./ y                        | y ./ x
          atan.(x, y)                   | atan.(y, x)
          sin.(x)                       | sin.(-x)
          ifelse.(x .< y, x, y)         | ifelse.(x .< y, x, -y)
          ifelse.(x .< y, x, y)         | ifelse.(x .< y, -x, y)
          x * y'                        | y * x'
          [x[2], y[1]]                  | [x[1], y[2]]
          0.1 * x                       | -0.1 * x
          0.1 * x                       | 0.1000000001 * x
          [0.1 1e-30] * [x[1]; y[1]]    | [0.1 -1e-30] * [x[1]; y[1]]
          sum(x)                        | sum(y)
          g(x, y)[1]                    | g(y, x)[1]
          g(x, y)[1]                    | g(x, y)[2]
          """)
  void scalarsThatAreNotTheirMatrixAreFound(String right, String wrong) {
    Kernel kernel =
        Kernels.STAGES.simplified(
            Kernels.elaborate(
                "@noinline g(a, b) = (a ./ b, a - b)\n@matexpr f(x::SVector{2}, y::SVector{2}) = ("
                    + right
                    + ", "
                    + wrong
                    + ")"));
    Lowered lowered = Kernels.STAGES.lowerSimplified(kernel);
    Expansion good = Expander.expand(kernel, lowered.signature(), /* forLanes= */ false);
    Map<Expr, Entries> matrices = new HashMap<>(good.matrices());
    matrices.put(kernel.results().get(0), good.entries(kernel.results().get(1)));
    Expansion bad = new Expansion(good.outputs(), good.inputSizes(), good.scalars(), matrices);
    assertThatThrownBy(
            () -> Validator.check(kernel, lowered.signature(), bad, lowered.kernel(), Map.of()))
        .isInstanceOf(Miscompilation.class)
        .hasMessageContainingAll(kernel.outputs().get(0).name(), "as scalars");
  }

  /** Constants that round, overflow or cancel as they are folded are no fault. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jacobian(0.1 * (x / 3) .* x, x)                                 | 0.06666666666666667
          jacobian([0.1 0.2; 0.3 0.7] * (0.7 * x .* x), x)                | 0.14
          [0.1 0.2 -0.30000000000000004 1] * [1, 1, 1, x[1]]              | 1
          [1e300 1] * [1e300, x[1]]                                       | Infinity
          [1e-200 1] * [1e-200, x[1]]                                     | 1
          [x[1], 0.3] .^ 4 .+ [x[2], 0.1] ./ [0.25, 3]                    | 5
          jacobian(x .* x ./ [Inf, 0.0], x)                               | 0
          """)
  void roundedConstantsPass(String body, double first) {
    Kernel kernel = Kernels.elaborate("@matexpr f(x::SVector{2}) = " + body);
    for (Target target : Target.values()) {
      List<Values> results =
          new Stages(Options.DEFAULTS.withTarget(target))
              .evaluate(kernel, List.of(Kernels.values(new Shape(2, 1), 1, 1)));
      assertThat((float) results.get(0).number(0)).isEqualTo((float) first);
    }
  }

  /** The interpreter, on real numbers, says which faults change a result. */
  private static void assertFaultsAreFound(UirFunction right, Consumer<UirFunction> validate) {
    validate.accept(right);
    List<Long> expected = results(right);
    int found = 0;
    for (Node victim : right.graph().nodes()) {
      UirFunction faulty = withFault(right, victim);
      if (!results(faulty).equals(expected)) {
        assertThat(catchThrowable(() -> validate.accept(faulty)))
            .as("a fault in %s %s", victim, victim.op())
            .isInstanceOf(Miscompilation.class);
        found++;
      }
    }
    assertThat(found).isGreaterThan(30);
  }

  private static List<Long> results(UirFunction kernel) {
    Random random = new Random(1);
    List<long[]> buffers = new ArrayList<>();
    for (BufferParameter parameter : kernel.parameters()) {
      Node buffer = parameter.buffer();
      int size = parameter.role() == Role.OUTPUT ? 0 : buffer.type().size();
      buffers.add(random.doubles(size, 0, 2).mapToLong(buffer.dtype()::encode).toArray());
    }
    return Interpreter.run(kernel, buffers).stream().flatMapToLong(LongStream::of).boxed().toList();
  }

  /** A copy with a wrong sign, lane or order of operands in one node. */
  private static UirFunction withFault(UirFunction kernel, Node victim) {
    Graph graph = new Graph();
    List<Node> copies = new ArrayList<>();
    for (Node node : kernel.graph().nodes()) {
      List<Node> operands = new ArrayList<>();
      node.operands().forEach(operand -> operands.add(copies.get(operand.id())));
      Op op = node.op();
      if (node.equals(victim)) {
        if (op instanceof Op.Shuffle shuffle) {
          List<Integer> lanes = new ArrayList<>(shuffle.lanes());
          lanes.set(0, lanes.get(0) ^ 1);
          op = new Op.Shuffle(lanes);
        } else if (node.is(ScalarOp.NEG) || node.is(ScalarOp.MUL) || node.is(ScalarOp.ADD)) {
          operands.set(0, graph.apply(ScalarOp.NEG, operands.get(0)));
        } else if (operands.size() > 1 && (op instanceof Op.Apply || op == Op.Plain.STACK)) {
          Collections.swap(operands, operands.size() - 2, operands.size() - 1);
        }
      }
      copies.add(graph.node(op, operands, node.type()));
    }
    return new UirFunction(
        kernel.name(),
        kernel.target(),
        graph,
        kernel.parameters().stream()
            .map(old -> new BufferParameter(old.name(), copies.get(old.buffer().id()), old.role()))
            .toList());
  }
}
