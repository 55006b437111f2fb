package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Lineage;
import dev.loopless.front.flow.Merging;
import dev.loopless.front.flow.RunTimeIndex;
import dev.loopless.front.flow.RunTimeSelection;
import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Selection;
import dev.loopless.front.value.Selector;
import dev.loopless.front.value.Value;
import dev.loopless.front.value.View;
import dev.loopless.lang.matexpr.builtin.Builtins;
import dev.loopless.lang.matexpr.resolve.Targets;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.ArraySorts;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Struct;
import dev.loopless.lang.matexpr.value.Subscripts;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** One assignment into an array or a mutable struct, which every holder of it then sees. */
final class Update {
  private static final List<Value> EVERYWHERE =
      List.of(Value.Singleton.COLON, Value.Singleton.COLON);

  private final Elaborator in;
  private final Algebra algebra;
  private final Span statement;
  private final Slot.Content given;

  Update(Elaborator in, Span statement, Slot.Content given) {
    this.in = in;
    this.statement = statement;
    this.given = given;
    algebra = in.algebra;
  }

  /** {@code target = value} */
  void set(Tree target, Frame frame) {
    if (target instanceof Tree.Field field && in.names.isPackage(field.target())) {
      throw algebra.at(target.span()).error("a name of a package is assigned only in its own file");
    }
    change(
        ((Tree.Part) target).target(),
        frame,
        holder -> {
          if (target instanceof Tree.Field field) {
            algebra.at(target.span());
            in.structs.call(
                "setproperty!", holder, new Value.Word(field.name().text(), true), given.value());
            return;
          }
          List<Value> indices = in.operands.indices(holder, (Tree.Index) target, frame);
          if (holder instanceof Struct) {
            List<Value> arguments =
                Stream.concat(Stream.of(holder, given.value()), indices.stream()).toList();
            in.calls.apply(Builtins.get("setindex!"), arguments, Map.of());
          } else {
            into(in.refreshed(holder), indices, false);
          }
        });
  }

  /** {@code target .= value}. Returns the array that it went into. */
  Value fill(Tree target, Frame frame) {
    if (target instanceof Tree.Index index
        && in.names.evaluateWithoutEffects(index.target(), frame) instanceof Matrix) {
      return change(
          index.target(),
          frame,
          array -> into(array, in.operands.indices(array, index, frame), true));
    }
    return change(target, frame, array -> into(array, EVERYWHERE, true));
  }

  /**
   * Changes what an expression stands for, having read only that and the value that is assigned.
   */
  private Value change(Tree place, Frame frame, Consumer<Value> changing) {
    if (place instanceof Tree.Index part
        && !part.isView()
        && in.names.evaluateWithoutEffects(part.target(), frame) instanceof Matrix) {
      throw algebra
          .at(place.span())
          .error(
              "this is a copy, so assigning into it would change nothing",
              "write both indices in one pair of brackets: A[i, j]");
    }
    Slot.Content changed =
        in.flow.traced(
            () -> {
              in.flow.lineage = given.lineage();
              Value holder = in.evaluate(place, frame);
              changing.accept(holder);
              return holder;
            });
    Targets.roots(place).forEach(name -> in.names.renew(name, frame));
    return changed.value();
  }

  private int single(Selection selection) {
    if (!selection.isSingle()) {
      throw algebra.error("the items of a list are assigned one at a time");
    }
    return selection.entry().applyAsInt(0);
  }

  private void requireOutside(Value holder, Value item) {
    Aliasing own = holder.aliasing();
    if (item.holdsValues()
        && Items.parts(in.flow.memory.current(item), algebra.steps()).stream()
            .flatMap(part -> part.aliasing().claims().stream())
            .anyMatch(
                claim ->
                    own.claims().stream()
                        .anyMatch(mine -> mine.storage().equals(claim.storage())))) {
      throw algebra.at(statement).error("a list or a struct that holds itself is not supported");
    }
  }

  private Items replaced(Value holder, Items items, int at, Value item) {
    requireOutside(holder, item);
    algebra.steps().take(items.values().size() / 16);
    List<Value> values = new ArrayList<>(items.values());
    values.set(at, item);
    return items.with(values, items.aliasing());
  }

  private Items withItem(Items list, List<Value> indices) {
    if (indices.stream().noneMatch(index -> Subscripts.isRunTime(algebra, index))) {
      return replaced(
          list, list, single(Subscripts.select(algebra, list.shape(), indices)), given.value());
    }
    RunTimeIndex index = Subscripts.itemIndex(algebra, list, indices);
    algebra.soundness().require(index.positions());
    Value item = in.flow.memory.current(given.value());
    Items result = list;
    for (int at : index.candidates(0).toArray()) {
      Value old = in.flow.memory.current(list.values().get(at));
      result =
          replaced(
              list, result, at, Merging.choose(algebra, index.isAt(algebra, 0, at), item, old));
    }
    return result;
  }

  void resize(Value vector) {
    if (vector.aliasing().claims().isEmpty()
        || vector.aliasing().view() != null
        || ArraySorts.isStatic(vector.aliasing().sort())
        || Conversions.shapeOf(algebra, vector).cols() != 1) {
      throw algebra.error("only a plain vector or a list can change its length");
    }
    given.value().items(algebra).forEach(item -> requireOutside(vector, item));
    store(vector, given.value());
  }

  private void intoField(Struct struct, String name) {
    int at = struct.indexOf(algebra, name);
    if (!struct.definition().isMutable()) {
      throw algebra.error(
          "a field of " + struct.type().name() + " cannot be assigned, because it is immutable",
          "write mutable struct, or assign into an array field with .=");
    }
    store(
        struct,
        new Struct(
            struct.type(),
            replaced(struct, struct.fields(), at, given.value()),
            struct.aliasing()));
  }

  /** Assigns to some indices of an array, or to the field of a struct that a symbol names. */
  void into(Value target, List<Value> indices, boolean broadcasts) {
    Value array = in.refreshed(target);
    if (array instanceof Struct struct
        && indices.size() == 1
        && indices.get(0) instanceof Value.Word name) {
      intoField(struct, name.text());
      return;
    } else if (array instanceof Items ref && ref.kind() == Items.Kind.REF && indices.isEmpty()) {
      store(
          ref,
          replaced(ref, ref, 0, in.structs.call("oftype", ref.values().get(0), given.value())));
      return;
    } else if (array instanceof Items list && list.isList() && !broadcasts) {
      store(list, withItem(list, indices));
      return;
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
        Conversions.matrix(
            algebra.at(statement), in.refreshed(given.value()), "an assignment into an array");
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

    Matrix entries = algebra.cast(narrowed == null ? source : narrowed, dtype);
    write(
        matrix,
        selection,
        dtype,
        at -> entries.cell(broadcasts ? entries.shape().broadcastEntry(shape, at) : at));
  }

  /** Follows views down to the array that has the entries. */
  private void write(Matrix matrix, Selector selection, DType dtype, IntFunction<Cell> cell) {
    selection.candidates().forEach(at -> requireFree(matrix, at));
    Matrix changed = selection.write(algebra, algebra.cast(matrix, dtype), cell);
    View view = matrix.aliasing().view();
    if (view == null) {
      store(matrix, changed);
      return;
    }
    int[] entries = selection.candidates().toArray();
    if (view.selector() instanceof RunTimeSelection shown && selection instanceof Selection) {
      for (int entry : entries) {
        Matrix base = (Matrix) in.refreshed(view.base());
        write(base, shown.single(entry), dtype, at -> changed.cell(entry));
      }
      return;
    }
    Selection below =
        new Selection(
            new Shape(entries.length, 1), at -> view.position(algebra, entries[at]), false);
    write(view.base(), below, dtype, at -> changed.cell(entries[at]));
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

  private void store(Value array, Value changed) {
    boolean isGlobal = false;
    for (Aliasing.Claim claim : array.aliasing().claims()) {
      isGlobal |= claim.storage().isGlobal;
      if (claim.storage().protection != null) {
        throw refusal(claim.storage().protection);
      }
    }
    // compile skips the top-level statements that do not visibly change a global.
    Tree top = in.defining;
    if (isGlobal && (top == null || (in.flow.activation != null && !Targets.callsMutator(top)))) {
      throw in.inKernel || in.flow.activation == null
          ? refusal(in.inKernel ? "a global from a function" : "a global through a local name")
          : algebra
              .at(statement)
              .error(
                  "cannot assign into a global from a function",
                  "pass the global to a function whose name ends in !, or copy it first");
    }
    Slot slot =
        in.flow.memory.store(
            array,
            new Slot.Content(changed, Lineage.join(in.flow.lineage, given.lineage())),
            statement);
    if (isGlobal) {
      in.names.outerSlots().add(slot);
    }
  }

  private DiagnosticException refusal(String what) {
    return algebra
        .at(statement)
        .error("cannot assign into " + what, "copy it first, as in B = copy(A)");
  }
}
