package dev.loopless.uir.rolled;

import dev.loopless.uir.rolled.Datum.Cell;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** A whole number that depends on counters and on integer cells: {@code 3 + 24 * j + table[i]}. */
public record Offset(int constant, List<Multiple> multiples) implements Datum {
  /** A counter or an integer cell, scaled. */
  public record Multiple(int scale, Datum of) {}

  public static Offset of(int constant) {
    return new Offset(constant, List.of());
  }

  public Offset plus(int more) {
    return new Offset(constant + more, multiples);
  }

  public Offset plus(int scale, Datum datum) {
    return scale == 0 ? this : plus(new Offset(0, List.of(new Multiple(scale, datum))));
  }

  public Offset plus(Offset other) {
    Map<Datum, Integer> scales = new LinkedHashMap<>();
    multiples.forEach(each -> scales.merge(each.of, each.scale, Integer::sum));
    other.multiples.forEach(each -> scales.merge(each.of, each.scale, Integer::sum));
    List<Multiple> both = new ArrayList<>();
    scales.forEach((of, scale) -> both.add(new Multiple(scale, of)));
    return new Offset(constant + other.constant, both);
  }

  @Override
  public <R> R accept(Visitor<R> visitor) {
    return visitor.offset(this);
  }

  @Override
  public Offset mapCells(UnaryOperator<Cell> change) {
    List<Multiple> changed = new ArrayList<>();
    for (Multiple multiple : multiples) {
      changed.add(new Multiple(multiple.scale, multiple.of.mapCells(change)));
    }
    return new Offset(constant, changed);
  }

  public Offset times(int factor) {
    return new Offset(
        constant * factor,
        multiples.stream().map(each -> new Multiple(each.scale * factor, each.of)).toList());
  }

  /** The same with a value in place of a counter, but not inside the cells that it reads. */
  public Offset with(Counter counter, Offset value) {
    Offset total = of(constant);
    for (Multiple each : multiples) {
      total =
          each.of == counter
              ? total.plus(value.times(each.scale))
              : total.plus(each.scale, each.of);
    }
    return total;
  }
}
