package dev.loopless.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The rotation library against the definitions of its functions, which use none of its formulas.
 */
class LieTest {
  private static final String DEFINITIONS =
      """
      # The sum of A^k / (k + first - 1)!: the exponential for first = 1.
      function power_series(A, first)
          S = zero(A) + I
          for k in 28:-1:first
              S = I + A * S / k
          end
          S
      end
      gap(A, B) = maximum(abs.(A - B))
      relative(a, b) = gap(a, b) / max(norm(b), 1e-30)

      @matexpr function gaps(ξ::SVector{6}, p::SVector{3})
          φ = ξ[4:6]
          T = power_series([hat(φ) ξ[1:3]; 0 0 0 0], 1)
          R = T[1:3, 1:3]
          J = power_series(-[hat(φ) hat(ξ[1:3]); zeros(3, 3) hat(φ)], 2)
          q = quat_exp(φ)
          δ = zeros(6)
          (
              gap(se3_exp(ξ), T),
              gap(se3_log(T), ξ),
              relative(so3_log(R), φ),
              relative(quat_log(-3q), φ),
              gap(quat_to_matrix(q), R),
              gap(quat_from_matrix(R), q),
              gap(quat_rotate(q, p), R * p),
              gap(quat_to_matrix(quat_mul(quat_conj(q), quat_exp(p))), R' * power_series(hat(p), 1)),
              gap(se3_mul(se3_inv(T), T), zero(T) + I),
              gap(se3_right_jacobian(ξ), J),
              gap(se3_right_jacobian_inv(ξ) * J, zero(J) + I),
              gap(deriv(se3_log(T * se3_exp(δ)), δ) * J, zero(J) + I),
              gap(deriv(se3_log(T * se3_exp(δ) * se3_inv(T)), δ), se3_adjoint(T)),
          )
      end
      """;

  /** Near zero, on both sides of each switch of formula, and large. */
  private static final List<String> ANGLES =
      List.of(
          "0.0", "1e-20", "1e-8", "1e-3", "0.199", "0.2", "0.499", "0.501", "0.999", "1.001", "2.0",
          "3.0");

  /** Near π, each leads the logarithm to another entry of the quaternion. */
  private static final List<String> AXES =
      List.of("[0.8, -0.48, 0.36]", "[0.36, -0.8, 0.48]", "[0.0, 0.6, 0.8]");

  @ParameterizedTest
  @CsvSource({"f64, 1e-14", "f32, 5e-6"})
  void isAccurateFromZeroToPi(String floatType, double tolerance, @TempDir Path folder)
      throws IOException {
    List<String> calls =
        Stream.concat(
                ANGLES.stream().map(angle -> angle + " * " + AXES.get(0)),
                AXES.stream().map(axis -> "3.1415 * " + axis))
            .map(turn -> "gaps([[0.5, -1.0, 0.75]; " + turn + "], [0.25, 0.5, -1.0])")
            .toList();
    String program =
        Stream.concat(Stream.of("using Lie", DEFINITIONS), calls.stream())
            .collect(Collectors.joining("\n"));
    Cli run =
        Cli.run(
            "run",
            "--json",
            "--float",
            floatType,
            Files.writeString(folder.resolve("gaps.mx"), program));
    assertThat(run.err()).isEmpty();
    List<String> lines = run.out().lines().toList();
    assertThat(lines).hasSameSizeAs(calls);
    for (int i = 0; i < calls.size(); i++) {
      assertThat(Examples.numbers(lines.get(i)))
          .as(calls.get(i))
          .containsExactly(new double[13], within(tolerance));
    }
  }
}
