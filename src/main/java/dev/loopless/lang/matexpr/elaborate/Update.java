package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Lineage;
import dev.loopless.front.flow.Merging;
import dev.loopless.front.flow.RunTimeIndex;
import dev.loopless.front.flow.Slot;
import dev.loopless.front.flow.Staleness;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Selection;
import dev.loopless.front.value.Selector;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Subscripts;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** One assignment into an array, which redefines the name that holds it. */
final class Update {
  private final Elaborator in;
  private final Algebra algebra;
  private final Frame frame;
  private final Span statement;
  private final Slot.Content given;

  Update(Elaborator in, Frame frame, Span statement, Slot.Content given) {
    this.in = in;
    this.frame = frame;
    this.statement = statement;
    this.given = given;
    algebra = in.algebra;
  }

  /** {@code target = value} */
  void set(Tree target) {
    if (target instanceof Tree.Field field && in.names.isPackage(field.target())) {
      throw algebra.at(target.span()).error("a name of a package is assigned only in its own file");
    }
    if (!(target instanceof Tree.Index index)) {
      throw algebra
          .at(target.span())
          .error(
              "a field cannot be assigned, because tuples are immutable", "make a new named tuple");
    }
    change(
        index.target(), array -> written(array, in.operands.indices(array, index, frame), false));
  }

  /** {@code target .= value} */
  void fill(Tree target) {
    if (target instanceof Tree.Index index
        && in.names.evaluateWithoutEffects(index.target(), frame) instanceof Matrix) {
      change(
          index.target(), array -> written(array, in.operands.indices(array, index, frame), true));
    } else {
      change(
          target,
          array -> written(array, List.of(Value.Singleton.COLON, Value.Singleton.COLON), true));
    }
  }

  /** Replaces the array at a name, or at an item or field of one, by a changed version. */
  private void change(Tree place, UnaryOperator<Value> changing) {
    if (place instanceof Tree.Name name) {
      Slot.Content changed = in.flow.traced(() -> changing.apply(in.evaluate(name, frame)));
      in.names.define(
          name,
          new Slot.Content(changed.value(), Lineage.join(changed.lineage(), given.lineage())),
          frame);
    } else if (place instanceof Tree.Part part) {
      change(part.target(), holder -> changeItem(holder, place, changing));
    } else {
      throw algebra.at(place.span()).error("only an array that has a name can be assigned into");
    }
  }

  private Value changeItem(Value holder, Tree place, UnaryOperator<Value> changing) {
    if (!(holder instanceof Items items)) {
      throw algebra
          .at(place.span())
          .error(
              "this is a copy, so assigning into it would change nothing",
              "write both indices in one pair of brackets: A[i, j]");
    }
    int at =
        place instanceof Tree.Field field
            ? Subscripts.field(algebra.at(place.span()), items, field.name().text())
            : single(
                Subscripts.select(
                    algebra,
                    items.shape(),
                    in.operands.indices(holder, (Tree.Index) place, frame)));
    Staleness.check(items.values().get(at), place.span());
    return replaced(items, at, changing.apply(items.values().get(at)), items.aliasing());
  }

  private int single(Selection selection) {
    if (!selection.isSingle()) {
      throw algebra.error("the items of a list are assigned one at a time");
    }
    return selection.entry().applyAsInt(0);
  }

  private Items replaced(Items items, int at, Value item, Aliasing aliasing) {
    algebra.steps().take(items.values().size() / 16);
    List<Value> values = new ArrayList<>(items.values());
    values.set(at, item);
    return items.with(values, aliasing);
  }

  private Value written(Value array, List<Value> indices, boolean broadcasts) {
    if (array.usable() instanceof Items list && list.isList() && !broadcasts) {
      if (indices.stream().anyMatch(index -> Subscripts.isRunTime(algebra, index))) {
        RunTimeIndex index = Subscripts.itemIndex(algebra, list, indices);
        List<Value> values = new ArrayList<>(list.values());
        index
            .candidates(0)
            .forEach(
                at ->
                    values.set(
                        at,
                        Merging.choose(
                            algebra, index.isAt(algebra, 0, at), given.value(), values.get(at))));
        return list.with(values, claimed(list.aliasing()));
      }
      int at = single(Subscripts.select(algebra, list.shape(), indices));
      return replaced(list, at, given.value(), claimed(list.aliasing()));
    }
    if (!(array instanceof Matrix matrix) || !matrix.isArray()) {
      throw algebra
          .at(statement)
          .error(
              "cannot assign into "
                  + array.describe()
                  + ": only an array has entries that can change");
    }
    Selector selection = Subscripts.locate(algebra, matrix.shape(), indices);
    Shape shape = selection.shape();
    Matrix source =
        Conversions.matrix(algebra.at(statement), given.value(), "an assignment into an array");
    requireFit(source.shape(), selection, indices.size(), broadcasts);
    Matrix narrowed =
        source.dtype().compareTo(matrix.dtype()) > 0
            ? algebra.narrow(source, matrix.dtype())
            : source;
    DType dtype = algebra.common(List.of(matrix, narrowed == null ? source : narrowed));
    if (dtype != matrix.dtype()) {
      in.session.warn(
          Diagnostic.warning(
                  statement,
                  "this array of "
                      + TypeName.of(matrix.dtype()).name()
                      + " becomes one of "
                      + TypeName.of(dtype).name()
                      + ", where Julia throws an InexactError")
              .withHelp("make it from floats, as in [1.0 0; 0 1] or Matrix(1.0I, n, n)"));
    }
    Matrix result = algebra.cast(matrix, dtype);
    Matrix entries = algebra.cast(narrowed == null ? source : narrowed, dtype);
    selection.candidates().forEach(at -> requireFree(matrix, at));
    return selection
        .write(
            algebra,
            result,
            at -> entries.cell(broadcasts ? entries.shape().broadcastEntry(shape, at) : at))
        .shared(claimed(matrix.aliasing()));
  }

  private void requireFit(Shape source, Selector selection, int indices, boolean broadcasts) {
    Shape shape = selection.shape();
    boolean isLine =
        source.cols() == 1
            || indices == 1
            || (source.rows() == 1 && (shape.rows() == 1 || shape.cols() == 1));
    boolean fits =
        broadcasts
            ? algebra.broadcast(shape, source).equals(shape)
            : source.equals(shape) || (isLine && source.size() == shape.size());
    if (!fits) {
      String message =
          "cannot assign "
              + Matrix.describe(source)
              + " to "
              + (selection.isSingle() ? "one entry" : shape + " entries");
      throw source.isScalar()
          ? algebra.error(message, "write .= to set every entry")
          : algebra.error(message);
    }
  }

  private void requireFree(Matrix matrix, int entry) {
    Structure wrapper = matrix.aliasing().wrapper();
    int row = matrix.shape().row(entry);
    int col = matrix.shape().col(entry);
    if (wrapper.isZero(row, col) || (wrapper == Structure.SYMMETRIC && row != col)) {
      throw algebra.error(
          "cannot assign to entry ["
              + (row + 1)
              + ", "
              + (col + 1)
              + "] of a "
              + wrapper
              + " wrapper",
          "copy it into a plain matrix first, with Matrix(A)");
    }
  }

  /** Records this assignment in each array, so that other names for the array become stale. */
  private Aliasing claimed(Aliasing aliasing) {
    Aliasing.Write write =
        new Aliasing.Write(
            statement,
            in.flow.journal.tick(),
            "in Julia both would change; copy it first, as in B = copy(A)");
    for (Aliasing.Claim claim : aliasing.claims()) {
      Aliasing.Storage storage = claim.storage();
      String protection =
          storage.isGlobal && in.flow.activation != null
              ? "a global from a function"
              : storage.protection;
      if (protection != null) {
        throw algebra
            .at(statement)
            .error("cannot assign into " + protection, "copy it first, as in B = copy(A)");
      }
      in.flow.journal.set(storage, write);
    }
    return aliasing.renewedWith(Aliasing.NONE);
  }
}
