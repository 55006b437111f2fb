package dev.loopless.lang.matexpr.print;

import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Cholesky;
import dev.loopless.lang.matexpr.value.Decomposition;
import dev.loopless.lang.matexpr.value.Scaling;
import dev.loopless.lang.matexpr.value.Struct;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.Val;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A value as Julia's prompt shows it, but with every digit needed to read a float back. */
public final class Prompt {
  private Prompt() {}

  public static String of(Value value) {
    if (value instanceof Matrix matrix && !matrix.isScalar()) {
      return heading(matrix.shape(), typeOf(matrix))
          + table(matrix.shape(), at -> entry(matrix, at), true);
    } else if (value instanceof Items list && !list.isTuple()) {
      return heading(list.shape(), typeOf(list))
          + table(list.shape(), at -> inline(list.values().get(at)), false);
    }
    return inline(value);
  }

  /** A value as it is shown inside another. */
  public static String inline(Value value) {
    if (value instanceof Matrix matrix) {
      String prefix =
          matrix.dtype() == DType.BOOL || matrix.size() == 0 ? element(matrix.dtype()) : "";
      return matrix.isScalar()
          ? Numerals.of(matrix, 0)
          : prefix + brackets(matrix.shape(), at -> entry(matrix, at));
    } else if (value instanceof Items items) {
      return items.isTuple()
          ? tuple(items)
          : brackets(items.shape(), at -> inline(items.values().get(at)));
    } else if (value instanceof Value.Range range) {
      return range.first()
          + ":"
          + (range.step() == 1 ? "" : range.step() + ":")
          + range.get(range.count() - 1);
    } else if (value instanceof Scaling scaling) {
      return "UniformScaling{"
          + element(scaling.factor().dtype())
          + "}("
          + inline(scaling.factor())
          + ")";
    } else if (value instanceof Decomposition factors) {
      return tuple(factors.fields());
    } else if (value instanceof Cholesky cholesky) {
      return "cholesky(" + inline(cholesky.symmetric()) + ")";
    } else if (value instanceof Struct struct) {
      return struct.fields().values().stream()
          .map(Prompt::inline)
          .collect(Collectors.joining(", ", written(struct.type()) + "(", ")"));
    } else if (value instanceof Val val) {
      return "Val{" + inline(val.content()) + "}()";
    } else if (value instanceof Value.Word word) {
      return word.isSymbol() ? ":" + word.text() : Json.of(word);
    }
    return value instanceof TypeName type ? written(type) : value.describe();
  }

  private static String written(TypeName type) {
    return type.definition() == null || type.parameters().isEmpty()
        ? type.name()
        : type.parameters().stream()
            .map(Prompt::inline)
            .collect(Collectors.joining(", ", type.name() + "{", "}"));
  }

  private static String tuple(Items tuple) {
    List<String> names = tuple.names();
    return IntStream.range(0, tuple.values().size())
        .mapToObj(
            i -> (names.isEmpty() ? "" : names.get(i) + " = ") + inline(tuple.values().get(i)))
        .collect(Collectors.joining(", ", "(", tuple.values().size() == 1 ? ",)" : ")"));
  }

  private static String entry(Matrix matrix, int at) {
    return matrix.dtype() == DType.BOOL
        ? Long.toString(matrix.cell(at).bits())
        : Numerals.of(matrix, at);
  }

  public static String element(DType dtype) {
    return dtype == DType.F32 ? "Float32" : TypeName.of(dtype).name();
  }

  private static String typeOf(Value value) {
    if (value instanceof Matrix matrix) {
      return matrix.isScalar()
          ? element(matrix.dtype())
          : array(matrix.shape(), element(matrix.dtype()));
    } else if (value instanceof Items items && items.names().isEmpty()) {
      List<String> types = items.values().stream().map(Prompt::typeOf).toList();
      return items.isTuple()
          ? "Tuple{" + String.join(", ", types) + "}"
          : array(items.shape(), types.stream().distinct().count() == 1 ? types.get(0) : "Any");
    }
    return value instanceof Struct struct ? written(struct.type()) : "Any";
  }

  private static String array(Shape shape, String element) {
    return (shape.cols() == 1 ? "Vector{" : "Matrix{") + element + "}";
  }

  private static String heading(Shape shape, String type) {
    return (shape.cols() == 1 ? shape.rows() + "-element " : shape + " ")
        + type
        + (shape.size() == 0 ? "" : ":");
  }

  private static String brackets(Shape shape, IntFunction<String> entry) {
    return IntStream.range(0, shape.size() == 0 ? 0 : shape.rows())
        .mapToObj(
            row ->
                IntStream.range(0, shape.cols())
                    .mapToObj(col -> entry.apply(shape.entry(row, col)))
                    .collect(Collectors.joining(" ")))
        .collect(Collectors.joining(shape.cols() == 1 ? ", " : "; ", "[", "]"));
  }

  /**
   * Rows of entries. The numbers of a column are aligned on their points (Inf on its f), and other
   * things left.
   */
  private static String table(Shape shape, IntFunction<String> entry, boolean numeric) {
    String[] texts = new String[shape.size()];
    int[] splits = new int[shape.size()];
    int[] before = new int[shape.cols()];
    int[] after = new int[shape.cols()];
    for (int at = 0; at < texts.length; at++) {
      texts[at] = entry.apply(at);
      splits[at] = numeric ? texts[at].split("[.f]", 2)[0].length() : 0;
      before[shape.col(at)] = Math.max(before[shape.col(at)], splits[at]);
      after[shape.col(at)] = Math.max(after[shape.col(at)], texts[at].length() - splits[at]);
    }
    StringBuilder out = new StringBuilder();
    for (int row = 0; row < shape.rows() && shape.cols() > 0; row++) {
      out.append('\n');
      for (int col = 0; col < shape.cols(); col++) {
        int at = shape.entry(row, col);
        int padding =
            col == shape.cols() - 1 ? 0 : after[col] - (texts[at].length() - splits[at]) + 1;
        out.append(" ".repeat(1 + before[col] - splits[at]))
            .append(texts[at])
            .append(" ".repeat(padding));
      }
    }
    return out.toString();
  }
}
