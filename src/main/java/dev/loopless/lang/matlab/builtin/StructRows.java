package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.family;
import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;

import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Indexing;
import dev.loopless.lang.matlab.value.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Built-ins for the fields of structs, and the members of objects. */
final class StructRows {
  static final List<MatlabBuiltin> ROWS =
      MatlabBuiltin.join(
          family(
              "fieldnames fields properties",
              name ->
                  row(
                      name + "(s)",
                      "The names of the fields or properties, as a column of cells.",
                      call -> Texts.column(names(call)).cells())),
          List.of(
              row(
                  "struct(pairs...)",
                  "A struct of names and values. Values in cells make an array.",
                  StructRows::struct),
              row(
                  "isfield(s, names)",
                  "Whether a struct has a field, or each of several.",
                  StructRows::isfield),
              row(
                  "numfields(s)",
                  "The number of fields.",
                  call -> call.number(structs(call).kind().width())),
              row("rmfield(s, names)", "Without some fields.", StructRows::rmfield),
              row(
                  "getfield(s, name, more...)",
                  "`s.(name)`, and so on for more names or for cells of subscripts.",
                  call -> get(call, call.get(0), 1)),
              row(
                  "setfield(s, name, value, more...)",
                  "With a field set. Several names lead into nested structs.",
                  call -> set(call, call.get(0), 1)),
              row(
                  "orderfields(s, order?)",
                  "With its fields in the order of ASCII, of another struct or of some names.",
                  StructRows::orderfields),
              row(
                  "struct2cell(s)",
                  "The values, with a row for each field.",
                  StructRows::struct2cell),
              row(
                  "namedargs2cell(s)",
                  "Names and values in turn, as a row of cells.",
                  call ->
                      Container.cells(
                          ordered(call, one(call, call.get(0))).kind().fields().stream()
                              .flatMap(
                                  name ->
                                      Stream.of(Numbers.chars(name), structs(call).field(0, name)))
                              .toList())),
              row(
                  "cell2struct(c, names, dim?)",
                  "Structs from a matrix of cells whose fields lie along a dimension.",
                  StructRows::cell2struct),
              row(
                  "copy(h)",
                  "A shallow copy of an object whose class derives from `matlab.mixin.Copyable`.",
                  call -> {
                    if (call.get(0) instanceof Container object
                        && object.dims().isScalar()
                        && call.caller().lineage(object).contains("matlab.mixin.Copyable")) {
                      return call.caller().copy(object);
                    }
                    throw call.unknownOption(0);
                  }),
              row(
                  "isprop(object, name)",
                  "Whether an object has a property.",
                  call ->
                      Numbers.truth(
                          ClassRows.isObject(call.get(0))
                              && call.get(1).text().filter(names(call)::contains).isPresent())),
              row(
                  "ismethod(object, name)",
                  "Whether an object has a method.",
                  call ->
                      Numbers.truth(
                          ClassRows.isUsers(call.get(0))
                              && call.caller().hasMethod(call.get(0), call.text(1))))));

  private StructRows() {}

  private static Container structs(BuiltinCall call, Datum value) {
    Container structs = Container.as(Container.Sort.STRUCT, value);
    if (structs == null) {
      String demand = call.name() + " needs a struct";
      throw value instanceof Numbers
          ? call.in().error(demand + ", but this is " + value.describe())
          : call.in().unfit(value, demand);
    }
    return structs;
  }

  private static Container structs(BuiltinCall call) {
    return structs(call, call.get(0));
  }

  /** Structs for work that shows the order of their fields. */
  static Container ordered(BuiltinCall call, Container structs) {
    if (structs.kind().isShuffled()) {
      throw call.algebra()
          .error(
              call.name()
                  + " needs the order of the fields, but that differs between branches which run time chooses from",
              "assign the fields in one order, or sort them with orderfields");
    }
    return structs;
  }

  private static List<String> names(BuiltinCall call) {
    return ClassRows.isUsers(call.get(0))
        ? call.caller().properties(call.get(0))
        : (ClassRows.isObject(call.get(0)) ? (Container) call.get(0) : ordered(call, structs(call)))
            .kind()
            .fields();
  }

  private static Container.Kind kind(BuiltinCall call, List<String> fields) {
    if (Set.copyOf(fields).size() < fields.size()
        || !fields.stream().allMatch(field -> field.matches("[A-Za-z]\\w*"))) {
      throw call.in().error("the fields of a struct need distinct names, but these are " + fields);
    }
    return Container.Kind.struct(fields);
  }

  private static Datum struct(BuiltinCall call) {
    if (call.count() == 1) {
      return Numbers.isBlank(call.get(0))
          ? new Container(kind(call, List.of()), Dims.EMPTY, List.of())
          : structs(call);
    } else if (call.count() % 2 == 1) {
      throw call.in().error("struct needs a value for each name");
    }
    List<String> fields = new ArrayList<>();
    List<Container> values = new ArrayList<>();
    for (int at = 0; at < call.count(); at += 2) {
      fields.add(call.text(at));
      Container cells = Container.as(Container.Sort.CELL, call.get(at + 1));
      values.add(cells != null ? cells : Container.cells(List.of(call.get(at + 1))));
    }
    List<Dims> sizes =
        values.stream().map(Container::dims).filter(dims -> !dims.isScalar()).distinct().toList();
    if (sizes.size() > 1) {
      throw call.in().error("the cells given to struct must have one size, but these are " + sizes);
    }
    Dims dims = sizes.isEmpty() ? Dims.SCALAR : sizes.get(0);
    return new Container(
        kind(call, fields),
        dims,
        IntStream.range(0, dims.count())
            .boxed()
            .flatMap(
                at -> values.stream().map(cells -> cells.items().get(at % cells.items().size())))
            .toList());
  }

  private static Datum isfield(BuiltinCall call) {
    Container structs = Container.as(Container.Sort.STRUCT, call.get(0));
    return structs == null || (call.get(1) instanceof Numbers && call.get(1).text().isEmpty())
        ? Numbers.truth(false)
        : Texts.of(call, 1).test(call.algebra(), structs::hasField);
  }

  private static Datum rmfield(BuiltinCall call) {
    Container structs = structs(call);
    List<String> gone = Texts.of(call, 1).items();
    gone.forEach(name -> requireField(call, structs, name));
    return structs.withFields(
        call.algebra(),
        structs.kind().fields().stream().filter(name -> !gone.contains(name)).toList());
  }

  private static void requireField(BuiltinCall call, Container structs, String name) {
    if (!structs.hasField(name)) {
      throw call.in().error("this struct has no field " + name);
    }
  }

  static Container one(BuiltinCall call, Datum value) {
    if (!value.dims().isScalar()) {
      throw call.in().unfit(value, call.name() + " needs one struct");
    }
    return structs(call, value);
  }

  /** Follows the arguments from an index on. */
  private static Datum get(BuiltinCall call, Datum start, int index) {
    return index == call.count()
        ? start
        : call.in()
            .split(
                start,
                value -> {
                  Container subscripts = Container.as(Container.Sort.CELL, call.get(index));
                  if (subscripts != null) {
                    return get(
                        call,
                        Indexing.read(
                            call.in(),
                            call.in().grid(value, "what is indexed"),
                            subscripts.items()),
                        index + 1);
                  }
                  requireField(call, one(call, value), call.text(index));
                  return get(call, one(call, value).field(0, call.text(index)), index + 1);
                });
  }

  private static Datum set(BuiltinCall call, Datum start, int index) {
    return index == call.count() - 1
        ? call.get(index)
        : call.in()
            .split(
                start,
                value -> {
                  Container struct =
                      Numbers.isBlank(value) ? Container.struct(Map.of()) : one(call, value);
                  String name = kind(call, List.of(call.text(index))).fields().get(0);
                  return struct.withField(
                      call.in(),
                      0,
                      name,
                      set(
                          call,
                          struct.hasField(name)
                              ? struct.field(0, name)
                              : Numbers.empty(call.algebra()),
                          index + 1));
                });
  }

  private static Datum orderfields(BuiltinCall call) {
    List<String> sorted = structs(call).kind().fields().stream().sorted().toList();
    List<String> order =
        call.count() == 1
            ? sorted
            : call.get(1).className().equals("struct")
                ? ordered(call, structs(call, call.get(1))).kind().fields()
                : Texts.of(call, 1).items();
    if (!order.stream().sorted().toList().equals(sorted)) {
      throw call.in().error(call.role(1) + " must name each field once");
    }
    return new Container(
        Container.Kind.struct(order),
        structs(call).dims(),
        structs(call).withFields(call.algebra(), order).items());
  }

  private static Datum struct2cell(BuiltinCall call) {
    Container structs = ordered(call, structs(call));
    return Container.cells(
        Dims.of(
            IntStream.rangeClosed(0, structs.dims().rank())
                .map(axis -> axis == 0 ? structs.kind().width() : structs.dims().extent(axis - 1))
                .toArray()),
        structs.items());
  }

  private static Datum cell2struct(BuiltinCall call) {
    Container cells = Container.as(Container.Sort.CELL, call.get(0));
    int axis = call.count() > 2 ? RearrangingRows.axis(call, 2) : 0;
    List<String> fields = Texts.of(call, 1).items();
    if (cells == null || !cells.dims().isMatrix() || axis > 1) {
      throw call.in()
          .unfit(call.get(0), "cell2struct needs a matrix of cells and a dimension of 1 or 2");
    } else if (cells.dims().extent(axis) != fields.size()) {
      throw call.in().error("cell2struct needs " + cells.dims().extent(axis) + " names");
    }
    Dims dims = cells.dims();
    return new Container(
        kind(call, fields),
        Dims.of(dims.extent(1 - axis), 1),
        axis == 0
            ? cells.items()
            : cells
                .rearranged(
                    call.in(), dims, at -> at / dims.cols() + at % dims.cols() * dims.rows())
                .items());
  }
}
