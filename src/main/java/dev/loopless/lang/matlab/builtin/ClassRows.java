package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.family;
import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;
import static dev.loopless.scalar.ScalarOp.AND;
import static dev.loopless.scalar.ScalarOp.CMPEQ;
import static dev.loopless.scalar.ScalarOp.NOT;
import static dev.loopless.scalar.ScalarOp.OR;

import dev.loopless.front.math.Reductions;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Concatenation;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Enumerations;
import dev.loopless.lang.matlab.value.FunctionHandle;
import dev.loopless.lang.matlab.value.Grid;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import dev.loopless.matrix.Shape;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Built-ins that convert, classify and compare values. */
final class ClassRows {
  static final List<MatlabBuiltin> ROWS =
      MatlabBuiltin.join(
          family(
              "double single logical int8 uint8 int16 uint16 int32 uint32 int64 uint64",
              name ->
                  row(
                      name + "(A)",
                      "Converts. Integers round and saturate.",
                      call -> converted(call, NumberClass.named(name).orElseThrow()))),
          family(
              "isnumeric isfloat isinteger islogical ischar isstring iscell isstruct",
              name ->
                  row(
                      name + "(A)",
                      "Whether it is of that class, or that kind of class.",
                      call -> Numbers.truth(isa(call, name.substring(2))))),
          family(
              "issparse istable isdatetime isduration iscategorical isjava",
              name ->
                  row(
                      name + "(A)",
                      "False, since there is no such value.",
                      call -> Numbers.truth(false))),
          List.of(
              row(
                  "cast(A, class, model?)",
                  "Converts to a named class, or with `'like'` to that of a model.",
                  ClassRows::cast),
              row("class(A)", "The name of its class.", call -> Numbers.chars(className(call))),
              row(
                  "isa(A, class)",
                  "Whether it is of a class or inherits from it. `'numeric'`, `'float'` and `'integer'` are groups.",
                  call -> Numbers.truth(isa(call, call.text(1)))),
              row("isstr(A)", "The same as `ischar`.", call -> Numbers.truth(isa(call, "char"))),
              row(
                  "isvalid(handle)",
                  "True for a handle object, since none can be deleted.",
                  call -> Numbers.truths(call.algebra(), call.dims(0), at -> isa(call, "handle"))),
              row(
                  "isobject(A)",
                  "Whether it is an object.",
                  call -> Numbers.truth(isObject(call.get(0)) || isa(call, "string"))),
              row(
                  "isenum(A)",
                  "Whether it is of an enumeration.",
                  call -> Numbers.truth(Enumerations.areMembers(call.get(0)))),
              row("iscellstr(A)", "Whether it is cells of char arrays.", ClassRows::isCellOfChars),
              row(
                  "isStringScalar(A)",
                  "Whether it is one string.",
                  call -> Numbers.truth(isa(call, "string") && call.dims(0).isScalar())),
              row(
                  "isequal(A, B, more...)",
                  "Whether all have the same size and values.",
                  call -> allEqual(call, false)),
              row(
                  "isequaln(A, B, more...)",
                  "The same, with NaN equal to NaN.",
                  call -> allEqual(call, true))));

  private ClassRows() {}

  /** The class that an argument names. */
  static NumberClass named(BuiltinCall call, int index) {
    return NumberClass.named(call.text(index)).orElseThrow(() -> call.unknownOption(index));
  }

  static boolean isObject(Datum value) {
    return value instanceof Container container && container.isObject();
  }

  private static String className(BuiltinCall call) {
    if (call.get(0) instanceof Opaque) {
      throw call.in().unfit(call.get(0), call.role(0) + " must be a value");
    }
    return call.get(0).className();
  }

  /** Whether the first argument is of a class, or a group of classes. */
  static boolean isa(BuiltinCall call, String name) {
    String own = className(call);
    if (call.get(0) instanceof Numbers numbers) {
      NumberClass type = numbers.type();
      return switch (name) {
        case "numeric" -> type.isFloat() || type.isInteger();
        case "float" -> type.isFloat();
        case "integer" -> type.isInteger();
        default -> own.equals(name);
      };
    }
    return own.equals(name)
        || (isUsers(call.get(0)) && call.caller().lineage(call.get(0)).contains(name));
  }

  /** Whether a value is an object of a {@code classdef}. */
  static boolean isUsers(Datum value) {
    return isObject(value) && !value.className().equals(ErrorRows.EXCEPTION);
  }

  private static Datum converted(BuiltinCall call, NumberClass type) {
    if (type == NumberClass.DOUBLE && call.get(0).className().equals("string")) {
      return call.builtin("str2double", call.get(0));
    }
    return Casts.to(call.in(), call.numbers(0), type);
  }

  private static Datum cast(BuiltinCall call) {
    if (call.count() == 3 && !call.text(1).equals("like")) {
      throw call.unknownOption(1);
    }
    return converted(call, call.count() == 3 ? call.numbers(2).type() : named(call, 1));
  }

  private static Datum isCellOfChars(BuiltinCall call) {
    Container cells = Container.as(Container.Sort.CELL, call.get(0));
    return cells == null
        ? Numbers.truth(false)
        : all(call.algebra(), cells.items().stream().map(item -> call.builtin("ischar", item)));
  }

  private static Numbers all(Algebra algebra, Stream<Datum> truths) {
    List<Matrix> each = truths.map(truth -> ((Numbers) truth).data()).toList();
    return each.isEmpty()
        ? Numbers.truth(true)
        : all(algebra, Concatenation.scalars(algebra, each, new Shape(each.size(), 1)));
  }

  /** A known false among truths of run time makes the whole known. */
  private static Numbers all(Algebra algebra, Matrix truths) {
    return truths.hasCell(cell -> !(cell instanceof Cell.Entry) && cell.bits() == 0)
        ? Numbers.truth(false)
        : Numbers.of(algebra, Reductions.fold(algebra, AND, truths, Matrix.bool(true)));
  }

  private static Datum allEqual(BuiltinCall call, boolean nanIsEqual) {
    return all(
        call.algebra(),
        call.from(1).stream().map(other -> equal(call.in(), call.get(0), other, nanIsEqual)));
  }

  private static Datum equal(MatlabContext in, Datum left, Datum right, boolean nanIsEqual) {
    return in.splitAll(
            List.of(left, right),
            both -> List.of(plainlyEqual(in, both.get(0), both.get(1), nanIsEqual)))
        .get(0);
  }

  private static Datum plainlyEqual(MatlabContext in, Datum a, Datum b, boolean nanIsEqual) {
    Algebra algebra = in.algebra;
    if (a instanceof Opaque || b instanceof Opaque) {
      throw in.unfit(a instanceof Opaque ? a : b, "what is compared must be a value");
    } else if (a instanceof Numbers x && b instanceof Numbers y && x.dims().equals(y.dims())) {
      Matrix p = x.floats(algebra);
      Matrix q = y.floats(algebra);
      Matrix same = algebra.map(CMPEQ, p, q);
      return all(
          algebra,
          !nanIsEqual
              ? same
              : algebra.map(
                  OR,
                  same,
                  algebra.map(
                      NOT, algebra.map(OR, algebra.map(CMPEQ, p, p), algebra.map(CMPEQ, q, q)))));
    } else if (a instanceof Container x
        && b instanceof Container y
        && x.dims().equals(y.dims())
        && x.kind().isLike(y.kind())) {
      List<Datum> others = x.itemsOf(y);
      return all(
          algebra,
          IntStream.range(0, others.size())
              .mapToObj(at -> equal(in, x.items().get(at), others.get(at), nanIsEqual)));
    } else if (a instanceof FunctionHandle f
        && b instanceof FunctionHandle g
        && !f.spelling().contains("(")) {
      return Numbers.truth(f.spelling().equals(g.spelling()));
    } else if (!(a instanceof Grid) && !(b instanceof Grid)) {
      if (!a.equals(b)) {
        throw algebra.error(
            "isequal of two different handle objects or anonymous functions is not supported");
      }
      return Numbers.truth(true);
    }
    // A string equals the char row that it holds.
    return Numbers.truth(
        !a.className().equals(b.className()) && a.text().isPresent() && a.text().equals(b.text()));
  }
}
