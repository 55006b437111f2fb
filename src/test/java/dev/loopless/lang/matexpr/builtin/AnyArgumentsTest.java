package dev.loopless.lang.matexpr.builtin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.loopless.compiler.Options;
import dev.loopless.compiler.Stages;
import dev.loopless.front.api.Elaboration;
import dev.loopless.lang.matexpr.MatexprProgram;
import dev.loopless.matexpr.Sources;
import dev.loopless.scalar.DType;
import dev.loopless.source.SourceFile;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * No built-in crashes, whatever it is given, and what it builds can be differentiated and lowered.
 */
class AnyArgumentsTest {
  private static final int CALLS = Integer.getInteger("calls", 6);

  private static final String HEADER =
      "(x, b::Bool, v::SVector{3}, A::SMatrix{3,3}, r::SMatrix{1,2}) = ";

  private static final List<String> ARGUMENTS =
      List.of(
          "x",
          "x",
          "b",
          "v",
          "v",
          "A",
          "A",
          "r",
          "0",
          "1",
          "2",
          "-1",
          "0.5",
          "NaN",
          "true",
          "10^18",
          "[1, 2]",
          "[1 2; 3 4]",
          "[x]",
          "[]",
          "zeros(0, 0)",
          "zeros(0, 3)",
          "v .> 0",
          "1:3",
          "1:0",
          "I",
          "x * I",
          "()",
          "(x, 2)",
          "(a = v,)",
          "[v, v]",
          "(i for i in 1:2)",
          "size(v)",
          "cholesky(A)",
          "Diagonal(v)",
          "sin",
          "+",
          "y -> y",
          "Int",
          "SVector{3}",
          "SMatrix{2}",
          "Matrix{Float64}",
          "undef",
          "nothing",
          ":",
          ":L",
          "\"text\"");

  static List<Builtins.Section> sections() {
    return Builtins.SECTIONS;
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("sections")
  void isAcceptedOrRefused(Builtins.Section section) {
    Stages stages = new Stages(Options.DEFAULTS);
    for (Builtin row : section.rows()) {
      Random random = new Random(row.name().hashCode());
      for (int i = 0; i < CALLS; i++) {
        String call = call(row, random);
        String body = random.nextInt(3) == 0 ? "deriv(" + call + ", [x; v])" : call;
        MatexprProgram program =
            MatexprProgram.load(
                new SourceFile("test.mx", "@matexpr f" + HEADER + body), Sources.DISK);
        Elaboration pass = program.elaborate(DType.F64, stages);
        assertThatCode(
                () ->
                    pass.kernels()
                        .forEach(kernel -> pass.log().attempt(() -> stages.lowered(kernel))))
            .as(body)
            .doesNotThrowAnyException();
        assertThat(pass.log().errors()).as(body).allMatch(error -> error.span() != null);
      }
    }
  }

  private static String call(Builtin row, Random random) {
    Builtin.Arity arity = row.arity();
    int count =
        row.isConstant()
            ? 1 + random.nextInt(3)
            : Math.min(arity.most(), arity.least() + random.nextInt(3));
    List<String> arguments =
        Stream.generate(() -> ARGUMENTS.get(random.nextInt(ARGUMENTS.size())))
            .limit(count)
            .toList();
    String keyword =
        arity.keywords().isEmpty() || random.nextBoolean()
            ? ""
            : "; "
                + arity.keywords().get(random.nextInt(arity.keywords().size()))
                + " = "
                + (1 + random.nextInt(2));
    String dot = random.nextInt(4) == 0 ? "." : "";
    if (Character.isLetter(row.name().charAt(0))) {
      return row.name() + dot + "(" + String.join(", ", arguments) + keyword + ")";
    }
    String operator = " " + dot + row.name() + " ";
    return (count == 1 ? operator : "")
        + arguments.stream()
            .map(argument -> "(" + argument + ")")
            .collect(Collectors.joining(operator));
  }
}
