package dev.loopless.lang.matexpr.value;

import dev.loopless.front.flow.RunTimeIndex;
import dev.loopless.front.flow.RunTimeSelection;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Selection;
import dev.loopless.front.value.Selector;
import dev.loopless.front.value.Value;
import dev.loopless.front.value.View;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Julia's rules for what indices select. */
public final class Subscripts {

  private Subscripts() {}

  /** What {@code end} means as one of several indices. */
  public static int last(Shape shape, int position, int count) {
    return count == 1
        ? shape.size()
        : position == 0 ? shape.rows() : position == 1 ? shape.cols() : 1;
  }

  public static Value read(Algebra algebra, Value target, List<Value> indices) {
    if (target instanceof Items items && items.kind() != Items.Kind.GENERATOR) {
      return item(algebra, items, indices);
    } else if (target instanceof Pairs pairs) {
      return item(algebra, pairs.named(), indices);
    } else if (!(target instanceof Matrix
        || target instanceof Value.Range
        || (target instanceof Struct struct && struct.isVector()))) {
      throw algebra.error("cannot index " + target.describe());
    }
    Matrix matrix = Conversions.matrix(algebra, target, "indexing");
    return locate(algebra, matrix.shape(), indices).read(algebra, matrix);
  }

  /** The same entries, which stay those of the array. One entry is just its value. */
  public static Value view(Algebra algebra, Value target, List<Value> indices) {
    Value part = read(algebra, target, indices);
    if (target instanceof Matrix array && part instanceof Matrix entries && entries.isArray()) {
      if (indices.stream().anyMatch(index -> isRunTime(algebra, index))) {
        return View.of(algebra, array, locate(algebra, array.shape(), indices));
      }
      Matrix view =
          View.of(algebra, array, Structure.DENSE, (a, base) -> (Matrix) read(a, base, indices));
      // Julia's w .+= 1 would add to such an entry once for each time that it is shown.
      Selection shown = select(algebra, array.shape(), indices);
      return IntStream.range(0, entries.size()).map(shown.entry()).distinct().count()
              < entries.size()
          ? view.shared(view.aliasing().protectedAs("a view that shows an entry twice"))
          : view;
    }
    boolean isSlice =
        target.isList() && indices.stream().anyMatch(i -> !(i instanceof Matrix m) || m.isArray());
    return isSlice ? part.shared(target.aliasing().protectedAs("a view of a list")) : part;
  }

  private static Value item(Algebra algebra, Items items, List<Value> indices) {
    if (indices.isEmpty() && items.kind() == Items.Kind.REF) {
      return items.values().get(0);
    }
    if (indices.size() == 1 && indices.get(0) instanceof Value.Word word && word.isSymbol()) {
      return items.values().get(field(algebra, items, word.text()));
    }
    if (indices.stream().anyMatch(index -> isRunTime(algebra, index))) {
      return itemAtRunTime(algebra, items, indices);
    }
    boolean isSize = items.kind() == Items.Kind.SIZE;
    Selection selection = select(algebra, isSize ? new Shape(2, 1) : items.shape(), indices);
    List<Value> values = items.padded(2);
    List<Value> picked = new ArrayList<>();
    algebra.steps().take(selection.shape().size());
    for (int at = 0; at < selection.shape().size(); at++) {
      picked.add(values.get(selection.entry().applyAsInt(at)));
    }
    if (selection.isSingle()) {
      return picked.get(0);
    }
    return items.isTuple()
        ? Items.tuple(picked)
        : Items.of(Items.Kind.LIST, picked, selection.shape());
  }

  /** The position of a named tuple's field. */
  public static int field(Algebra algebra, Items tuple, String name) {
    int index = tuple.names().indexOf(name);
    if (index < 0) {
      String fields = tuple.names().isEmpty() ? "" : "; it has " + String.join(", ", tuple.names());
      throw algebra.error(tuple.describe() + " has no field " + name + fields);
    }
    return index;
  }

  /**
   * Items that are arrays of one shape are read as the columns of one, so constants make a table.
   */
  private static Value itemAtRunTime(Algebra algebra, Items items, List<Value> indices) {
    RunTimeIndex index = itemIndex(algebra, items, indices);
    List<Value> values = items.values();
    if (!(values.get(0) instanceof Matrix first)
        || !values.stream()
            .allMatch(
                item -> item instanceof Matrix matrix && matrix.shape().equals(first.shape()))) {
      return index.item(algebra, values::get).usable();
    }
    List<Matrix> matrices = values.stream().map(Matrix.class::cast).toList();
    DType dtype = algebra.common(matrices);
    List<Matrix> columns = matrices.stream().map(matrix -> algebra.cast(matrix, dtype)).toList();
    Shape grid = algebra.shape(first.size(), values.size());
    Matrix all = algebra.table(grid, dtype, at -> columns.get(grid.col(at)).cell(grid.row(at)));
    return new RunTimeSelection(
            grid, RunTimeIndex.of(algebra, Selection.all(first.size())), index, first.shape())
        .read(algebra, all)
        .shared(matrices.stream().map(Matrix::aliasing).reduce(Aliasing::or).orElseThrow());
  }

  /** A run-time index into a tuple or a list. */
  public static RunTimeIndex itemIndex(Algebra algebra, Items items, List<Value> indices) {
    if (indices.size() != 1 || !(indices.get(0) instanceof Matrix index) || index.isArray()) {
      throw algebra.error("at run time, one integer indexes " + items.describe());
    }
    return runTimeAxis(algebra, index, items.values().size(), "index");
  }

  public static boolean isRunTime(Algebra algebra, Value index) {
    return index instanceof Matrix matrix && !matrix.isConstant() && algebra.known(matrix) == null;
  }

  /** What indices select from an array of numbers, whether or not they are known. */
  public static Selector locate(Algebra algebra, Shape shape, List<Value> indices) {
    if (indices.size() > 2 || indices.stream().noneMatch(index -> isRunTime(algebra, index))) {
      return select(algebra, shape, indices);
    } else if (indices.size() == 1) {
      RunTimeIndex index = runTimeAxis(algebra, indices.get(0), shape.size(), "index");
      RunTimeIndex only = runTimeAxis(algebra, Matrix.integer(1), 1, "column");
      return new RunTimeSelection(
          new Shape(shape.size(), 1), index, only, index.positions().shape());
    }
    RunTimeIndex rows = runTimeAxis(algebra, indices.get(0), shape.rows(), "row");
    RunTimeIndex cols = runTimeAxis(algebra, indices.get(1), shape.cols(), "column");
    if (rows.positions().shape().cols() != 1 || cols.positions().shape().cols() != 1) {
      throw algebra.error("arrays of more than two dimensions are not supported");
    }
    Shape block = algebra.shape(rows.positions().size(), cols.positions().size());
    return new RunTimeSelection(shape, rows, cols, rows.isSingle() ? block.transposed() : block);
  }

  private static RunTimeIndex runTimeAxis(Algebra algebra, Value index, int extent, String role) {
    if (!isRunTime(algebra, index)) {
      return RunTimeIndex.of(algebra, axis(algebra, index, extent, role));
    }
    requireIntegers(algebra, (Matrix) index);
    return RunTimeIndex.checked(algebra, (Matrix) index, extent, role);
  }

  private static void requireIntegers(Algebra algebra, Matrix index) {
    if (index.dtype() == DType.BOOL && index.isArray()) {
      throw algebra.error("logical indexing is not supported", "write ifelse.(mask, a, b)");
    } else if (index.dtype().isFloat() && isRunTime(algebra, index)) {
      throw algebra.error(
          "an index must be an integer, not a float",
          "annotate an argument as k::Int, or round with floor(Int, x)");
    } else if (index.dtype() != DType.I64) {
      throw Conversions.notAnInteger(algebra, index.dtype(), "an index");
    }
  }

  /** What indices that compile time must know select. */
  public static Selection select(Algebra algebra, Shape shape, List<Value> indices) {
    if (indices.isEmpty()) {
      throw algebra.error("an index is missing between the brackets");
    }
    List<Selection> axes = new ArrayList<>();
    for (int position = 0; position < indices.size(); position++) {
      String role =
          indices.size() == 1 || position > 1 ? "index" : position == 0 ? "row" : "column";
      axes.add(axis(algebra, indices.get(position), last(shape, position, indices.size()), role));
      if ((indices.size() > 1 && axes.get(position).shape().cols() != 1)
          || (position > 1 && !axes.get(position).isSingle())) {
        throw algebra.error("arrays of more than two dimensions are not supported");
      }
    }
    if (axes.size() == 1) {
      return axes.get(0);
    }
    Selection block = Selection.block(algebra, shape, axes.get(0), axes.get(1));
    // In Julia one row is a vector, and so a column.
    return axes.get(0).isSingle()
        ? new Selection(block.shape().transposed(), block.entry(), block.isSingle())
        : block;
  }

  private static Selection axis(Algebra algebra, Value index, int extent, String role) {
    if (index == Value.Singleton.COLON) {
      return Selection.all(extent);
    }
    Matrix matrix = Conversions.matrix(algebra, index, "an index");
    Values numbers = Conversions.known(algebra, matrix, "an index");
    requireIntegers(algebra, matrix);
    return Selection.of(algebra, numbers, extent, role, !matrix.isArray());
  }
}
