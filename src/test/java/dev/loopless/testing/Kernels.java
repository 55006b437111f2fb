package dev.loopless.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.loopless.compiler.Compiler;
import dev.loopless.compiler.Options;
import dev.loopless.compiler.Stages;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import dev.loopless.source.SourceFile;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Takes one kernel from source text through the stages. */
public final class Kernels {
  public static final Stages STAGES = new Stages(Options.DEFAULTS);

  private Kernels() {}

  public static Kernel elaborate(String source) {
    return new Compiler(Options.DEFAULTS).elaborate(new SourceFile("test.mx", source)).get(0);
  }

  /** The entries of all results, by columns. */
  public static double[] evaluate(Kernel kernel, List<Values> arguments) {
    return entries(STAGES.evaluate(kernel, arguments));
  }

  public static double[] entries(List<Values> matrices) {
    return matrices.stream()
        .flatMapToDouble(each -> IntStream.range(0, each.shape().size()).mapToDouble(each::number))
        .toArray();
  }

  public static Values values(Shape shape, double... entries) {
    return new Values(shape, DType.F64, at -> DType.F64.encode(entries[at]));
  }

  /** The entries are finite and agree, relative to the largest of them. */
  public static void assertClose(
      double[] actual, double[] expected, double tolerance, Object about) {
    double scale = DoubleStream.of(expected).map(Math::abs).reduce(1, Math::max);
    assertThat(scale).as("%s", about).isFinite();
    assertThat(actual).as("%s", about).containsExactly(expected, within(tolerance * scale));
  }
}
