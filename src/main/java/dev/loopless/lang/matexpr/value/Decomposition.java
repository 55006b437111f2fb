package dev.loopless.lang.matexpr.value;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.matrix.Structure;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@code eigen}, {@code svd}, {@code polar}, {@code qr} or {@code lu}.
 *
 * @param source the matrix, with which it solves
 * @param fields a named tuple, which starts with those that it can be taken apart into
 */
public record Decomposition(Kind kind, Matrix source, Items fields) implements Value {
  /** The function that made it. */
  public enum Kind {
    EIGEN(2, "values", "vectors"),
    SVD(3, "U", "S", "V", "Vt"),
    POLAR(2, "U", "H"),
    QR(2, "Q", "R"),
    LU(3, "L", "U", "p", "P");

    private final int parts;
    private final String fields;

    Kind(int parts, String... fields) {
      this.parts = parts;
      this.fields = String.join(" ", fields);
    }

    public Decomposition of(Matrix source, Matrix... values) {
      List<Value> arrays =
          Stream.of(values).<Value>map(x -> x.isArray() ? x : x.newArray()).toList();
      // In Julia it solves by its fields, so an assignment into one of them puts the matrix in
      // doubt.
      Aliasing tied =
          arrays.stream()
              .map(Value::aliasing)
              .reduce(Aliasing.fresh(), Aliasing::or)
              .wrapped(Structure.DENSE);
      return new Decomposition(
          this, source.shared(tied), Items.named(arrays, List.of(fields.split(" "))));
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Override
  public String describe() {
    return "the result of " + kind + " for " + Matrix.describe(source.shape());
  }

  public Value field(Algebra algebra, String name) {
    int index = fields.names().indexOf(name);
    if (index < 0) {
      throw algebra.error(
          describe() + " has no field " + name + "; it has " + String.join(", ", fields.names()));
    }
    return read(fields.values().get(index));
  }

  /** Julia stores LU and QR packed, so each reading of a factor makes an array of its own. */
  private Value read(Value field) {
    return (kind == Kind.LU || kind == Kind.QR) && field instanceof Matrix factor
        ? factor.newArray()
        : field;
  }

  @Override
  public List<Value> items(Algebra algebra) {
    return fields.values().stream().limit(kind.parts).map(this::read).toList();
  }

  @Override
  public boolean holdsValues() {
    return true;
  }

  @Override
  public Value mapParts(UnaryOperator<Value> change) {
    Value changed = change.apply(source);
    return changed instanceof Matrix matrix
        ? new Decomposition(kind, matrix, (Items) fields.mapParts(change))
        : changed;
  }

  @Override
  public @Nullable Value mergedWith(Value other, Algebra algebra, BinaryOperator<Value> choose) {
    return other instanceof Decomposition that
            && kind == that.kind
            && choose.apply(source, that.source) instanceof Matrix chosen
            && fields.mergedWith(that.fields, algebra, choose) instanceof Items items
        ? new Decomposition(kind, chosen, items)
        : null;
  }
}
