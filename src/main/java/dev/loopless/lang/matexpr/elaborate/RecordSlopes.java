package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.value.Records;
import dev.loopless.lang.matexpr.value.Struct;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Derivatives of a struct or a named tuple, and by one. */
record RecordSlopes(Algebra algebra) {
  /** The numbers that can vary, field after field, as one column. */
  Matrix column(Value record) {
    List<Cell> cells = new ArrayList<>();
    map(
        record,
        false,
        matrix -> {
          Matrix floats = algebra.floats(matrix);
          IntStream.range(0, floats.size()).forEach(at -> cells.add(floats.cell(at)));
          return matrix;
        });
    return algebra.table(algebra.shape(cells.size(), 1), algebra.floatType(), cells::get);
  }

  /**
   * Deals the columns of a Jacobian by {@link #column} out to the fields. The gradient of a scalar
   * has the record's own type. Blocks with more rows do not fit it, so they come in named tuples.
   */
  Value dealt(Matrix jacobian, Shape ofValue, Value record) {
    int[] next = {0};
    Value blocks =
        map(
            record,
            false,
            field -> {
              int first = next[0];
              Shape block = algebra.shape(ofValue.size(), field.size());
              next[0] += block.size();
              Shape shape = ofValue.isScalar() ? field.shape() : field.isScalar() ? ofValue : block;
              return algebra.pick(shape, jacobian, at -> first + at);
            });
    return ofValue.isScalar() ? blocks : asTuples(blocks);
  }

  private static Value asTuples(Value value) {
    Items parts = Records.parts(value);
    return parts == null ? value : parts.mapParts(RecordSlopes::asTuples);
  }

  /**
   * Changes each matrix that can vary. A {@code Bool} or an integer field cannot, and becomes 0.
   */
  private Value map(Value value, boolean isInteger, UnaryOperator<Matrix> change) {
    algebra.steps().take(1);
    if (value instanceof Matrix matrix) {
      // An integer that is known, as in (mass = 2,), stands for a float unless its field says no.
      boolean isFixed =
          matrix.dtype() == DType.BOOL
              || (matrix.dtype() == DType.I64 && (isInteger || algebra.known(matrix) == null));
      return isFixed ? algebra.zeros(matrix.dtype(), matrix.shape()) : change.apply(matrix);
    }
    if (!(value instanceof Struct struct)) {
      return value instanceof Items ? value.mapParts(item -> map(item, isInteger, change)) : value;
    }
    Iterator<TypeName> types =
        struct.definition().fieldTypes(struct.definition().bare()).iterator();
    List<Value> fields = new ArrayList<>();
    boolean widens = false;
    for (Value field : struct.fields().values()) {
      Value changed =
          map(field, types.next().mentions(part -> part.family() == Family.INT), change);
      widens |= !dtypes(changed).equals(dtypes(field));
      fields.add(changed);
    }
    return Struct.of(widens ? Records.floated(struct.type()) : struct.type(), fields);
  }

  private List<DType> dtypes(Value value) {
    return Records.matrices(algebra, value).stream().map(Matrix::dtype).toList();
  }
}
