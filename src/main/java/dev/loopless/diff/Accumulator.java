package dev.loopless.diff;

import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.matrix.Pattern;
import dev.loopless.matrix.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Sums the tangents that routes carry to one matrix. The first to arrive at each entry form one
 * layer, the second another, and only layers are added. So {@code [a; b; c]} needs no addition.
 */
final class Accumulator {
  /** From this many layers on, a sum within one tangent is a product with a row of ones. */
  private static final int REDUCTION = 3;

  /** One entry of a matrix in all directions. */
  private record Row(Tangent tangent, int entry) {}

  private final Tangents tangents;
  private final Shape shape;
  private final List<List<Row>> arrivals = new ArrayList<>();
  private int layers;
  private int sources;

  Accumulator(Tangents tangents, Shape shape) {
    this.tangents = tangents;
    this.shape = shape;
    for (int entry = 0; entry < shape.size(); entry++) {
      arrivals.add(new ArrayList<>(1));
    }
  }

  void add(Tangent tangent, EntryRoute route) {
    sources++;
    for (int step = 0; step < route.length(); step++) {
      Row row = new Row(tangent, route.from(step));
      if (isPresent(row)) {
        List<Row> rows = arrivals.get(route.to(step));
        rows.add(row);
        layers = Math.max(layers, rows.size());
      }
    }
  }

  Tangent sum() {
    if (sources == 1 && layers >= REDUCTION) {
      Shape stacked = new Shape(layers, shape.size());
      Tangent all = gather(stacked, at -> row(stacked.col(at), stacked.row(at)));
      if (!all.isGuarded()) {
        Expr ones = tangents.graph().ones(tangents.dtype(), Pattern.dense(new Shape(1, layers)));
        Tangent sums = tangents.fromLeft(new Op.Product(), ones, all, stacked);
        return gather(shape, at -> new Row(sums, at));
      }
    }
    Tangent sum = gather(shape, at -> row(at, 0));
    for (int next = 1; next < layers; next++) {
      int layer = next;
      sum = tangents.add(sum, gather(shape, at -> row(at, layer)));
    }
    return sum;
  }

  private @Nullable Row row(int entry, int layer) {
    List<Row> rows = arrivals.get(entry);
    return layer < rows.size() ? rows.get(layer) : null;
  }

  private Tangent gather(Shape matrix, IntFunction<@Nullable Row> rows) {
    int size = matrix.size();
    boolean guarded = false;
    @Nullable Row[] picked = new Row[size];
    for (int entry = 0; entry < size; entry++) {
      Row row = rows.apply(entry);
      picked[entry] = row;
      guarded |= row != null && row.tangent.isGuarded();
    }
    Expr value =
        tangents
            .graph()
            .assemble(
                tangents.dtype(),
                tangents.layout(matrix),
                at -> {
                  Row row = picked[at % size];
                  return row == null ? null : new Entry(row.tangent.value(), index(row, at / size));
                });
    if (!guarded) {
      return new Tangent(value);
    }
    return tangents.guarded(
        value,
        at -> {
          Row row = Objects.requireNonNull(picked[at % size]);
          return tangents.guard(row.tangent, index(row, at / size));
        });
  }

  private boolean isPresent(Row row) {
    for (int direction = 0; direction < tangents.directions(); direction++) {
      if (row.tangent.value().pattern().has(index(row, direction))) {
        return true;
      }
    }
    return false;
  }

  private int index(Row row, int direction) {
    return row.entry + direction * (row.tangent.value().shape().size() / tangents.directions());
  }
}
