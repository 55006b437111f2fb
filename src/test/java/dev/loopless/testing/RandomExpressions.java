package dev.loopless.testing;

import dev.loopless.matrix.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes expressions of a wanted shape from templates. In a template, {@code $s} is a scalar,
 * {@code $v} a vector, {@code $M} a square matrix and {@code $e} has the wanted shape; a hole with
 * a digit is the same expression wherever it recurs, {@code $n} is the size and {@code $i} an
 * index.
 */
final class RandomExpressions {
  private static final Pattern HOLE = Pattern.compile("\\$([svMeni])(\\d?)");

  private static final List<String> ANY_SHAPE =
      List.of(
          "$e + $e",
          "$e - $e",
          "-$e",
          "$e .* $e",
          "$s * $e",
          "$e / 3",
          "$e .+ $s",
          "$e ./ (1.5 .+ abs2.($e))",
          "sin.($e)",
          "cos.($e)",
          "tanh.($e)",
          "atan.($e)",
          "exp.(sin.($e))",
          "expm1.(cos.($e))",
          "log.(2 .+ sin.($e))",
          "log1p.(abs2.($e))",
          "sqrt.(1 .+ $e .^ 2)",
          "asin.(sin.($e) / 2)",
          "acos.(cos.($e) / 2)",
          "tan.(sin.($e))",
          "sinh.(sin.($e))",
          "cosh.(cos.($e))",
          "atan.($e, 2 .+ sin.($e))",
          "hypot.($e, 2 .+ sin.($e))",
          "(2 .+ sin.($e)) .^ cos.($e)",
          "sin.($e) .^ 3",
          "abs.($e .+ 0.37)",
          "max.($e, $e .+ 0.21)",
          "min.($e, 0.13)",
          "clamp.($e, -0.41, 0.43)",
          "sqrt.(max.(0, $e .- 0.11)) .^ 3",
          "ifelse.($e1 .> 0.17, log.($e1 .+ 0.5), $e)",
          "$s > 0.19 ? $e : $e",
          "$s1 > -0.23 ? sqrt($s1 + 0.5) * $e : $e");

  private static final List<String> SCALARS =
      List.of(
          "dot($v, $v)",
          "$v' * $M * $v",
          "sum($M)",
          "sum($v)",
          "tr($M)",
          "det($M)",
          "$v[$i]",
          "$M[$i, $i]",
          "norm($v .+ 0.29)",
          "norm($v)^2",
          "logdet(cholesky($M1 * $M1' + I))",
          "logdet(sin.($M) + 5I)",
          "maximum($v + (1:$n) / 7)");

  private static final List<String> VECTORS =
      List.of(
          "$M * $v",
          "$M' * $v",
          "$M * $M * $v",
          "$M[:, $i]",
          "$M[$i, :]",
          "diag($M)",
          "[$s; $v[2:end]]",
          "[$v[2:end]; 0]",
          "(sin.($M) + 5I) \\ $v",
          "inv(sin.($M) + 5I) * $v",
          "cholesky($M1' * $M1 + I) \\ $v",
          "LowerTriangular(sin.($M) + 3I) \\ $v",
          "Diagonal(2 .+ sin.($v)) \\ $v",
          "normalize(2 .+ sin.($v))",
          "(sin.($M) + 5I)[[2:end; 1], :] \\ $v");

  private static final List<String> MATRICES =
      List.of(
          "$M * $M",
          "$M'",
          "$v * $v'",
          "$M1 * $M * $M1'",
          "$M1' * $M1",
          "$M1 + $M1'",
          "$M .* $v",
          "$M .- $v'",
          "Symmetric($M)",
          "Diagonal($v)",
          "UpperTriangular($M)",
          "$M + 2I",
          "[$v $M[:, 2:end]]",
          "inv(sin.($M) + 5I)",
          "$M / (sin.($M) + 5I)",
          "cholesky($M1 * $M1' + I).L",
          "$M2' * (cholesky($M1 * $M1' + I) \\ $M2)",
          "$s * $M * $M");

  private final Random random;
  private final Map<Shape, List<String>> names = new HashMap<>();
  private int size;

  RandomExpressions(Random random) {
    this.random = random;
  }

  /** Lets later expressions use a name. */
  void offer(String name, Shape shape) {
    names.computeIfAbsent(shape, unused -> new ArrayList<>()).add(name);
    size = Math.max(size, shape.rows());
  }

  String of(Shape shape, int depth) {
    if (depth == 0) {
      return pick(names.get(shape));
    }
    List<String> own = shape.isScalar() ? SCALARS : shape.isSquare() ? MATRICES : VECTORS;
    Map<String, String> recurring = new HashMap<>();
    return HOLE.matcher(pick(random.nextBoolean() ? own : ANY_SHAPE))
        .replaceAll(
            hole -> {
              String key = hole.group(2).isEmpty() ? "at " + hole.start() : hole.group();
              char kind = hole.group(1).charAt(0);
              return Matcher.quoteReplacement(
                  recurring.computeIfAbsent(key, unused -> fill(kind, shape, depth)));
            });
  }

  private String fill(char kind, Shape wanted, int depth) {
    return switch (kind) {
      case 'n' -> Integer.toString(size);
      case 'i' -> Integer.toString(1 + random.nextInt(size));
      case 's' -> operand(Shape.SCALAR, depth);
      case 'v' -> operand(new Shape(size, 1), depth);
      case 'M' -> operand(new Shape(size, size), depth);
      default -> operand(wanted, depth);
    };
  }

  private String operand(Shape shape, int depth) {
    return depth == 1 || random.nextInt(4) == 0 ? of(shape, 0) : "(" + of(shape, depth - 1) + ")";
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
