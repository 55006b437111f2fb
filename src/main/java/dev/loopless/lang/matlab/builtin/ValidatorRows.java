package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.action;
import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.family;

import dev.loopless.front.math.Formula;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.matrix.Values;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Built-ins that check their first argument. A check of run-time numbers becomes a status. */
final class ValidatorRows {
  /** The comparison that each attribute stands for. Its operand follows the attribute. */
  private static final Map<String, String> COMPARISONS =
      Map.of(">", "gt", ">=", "ge", "<", "lt", "<=", "le");

  private static final Set<String> MEASURES = Set.of("size", "numel", "nrows", "ncols", "ndims");

  static final List<MatlabBuiltin> ROWS =
      MatlabBuiltin.join(
          List.of(
              action(
                  "validateattributes(A, classes, attributes, where...)",
                  "Fails unless it has one of the classes and all of the attributes.",
                  ValidatorRows::validateattributes),
              action(
                  "mustBeA(A, classes)",
                  "Fails unless it has one of the classes.",
                  ValidatorRows::requireClass),
              action(
                  "mustBeMember(A, S)",
                  "Fails unless each element is in a set.",
                  call -> require(call, member(call), "one of the values that are allowed")),
              action(
                  "mustBeInRange(A, low, high, ends...)",
                  "Fails outside a range. Its ends may be `'exclusive'`, `'exclude-lower'` or `'exclude-upper'`.",
                  ValidatorRows::requireRange),
              bound("mustBeGreaterThan", ">"),
              bound("mustBeGreaterThanOrEqual", ">="),
              bound("mustBeLessThan", "<"),
              bound("mustBeLessThanOrEqual", "<=")),
          family(
              "Positive Nonnegative Negative Nonpositive Nonzero Finite NonNan Real Integer Nonsparse Nonempty Vector Row Column Matrix ScalarOrEmpty"
                  + " Numeric NumericOrLogical Float Text TextScalar NonzeroLengthText",
              attribute ->
                  action(
                      "mustBe" + attribute + "(A)",
                      "Fails unless it is as the name says.",
                      call -> requireAttribute(call, attribute.toLowerCase(Locale.ROOT)))));

  private ValidatorRows() {}

  private static MatlabBuiltin bound(String name, String comparison) {
    return action(
        name + "(A, bound)",
        "Fails unless each element compares so.",
        call -> requireRelation(call, comparison, call.get(1)));
  }

  /** Fails unless every one of some truths holds. */
  private static void require(BuiltinCall call, Datum truths, String demand) {
    Formula holds = call.formula(call.in().numbers(truths, "a check").data()).all();
    call.in().raiseIf(holds.not().matrix(), "", "the value must be " + demand);
  }

  private static Datum member(BuiltinCall call) {
    return call.get(0) instanceof Numbers numbers && numbers.type() != NumberClass.CHAR
        ? call.builtin("ismember", numbers, call.get(1))
        : Texts.of(call, 0).test(call.algebra(), Texts.of(call, 1).items()::contains);
  }

  private static void requireClass(BuiltinCall call) {
    List<String> classes = Texts.of(call, 1).items();
    require(
        call,
        Numbers.truth(
            classes.isEmpty() || classes.stream().anyMatch(name -> ClassRows.isa(call, name))),
        "of class " + String.join(" or ", classes));
  }

  private static void requireRange(BuiltinCall call) {
    List<String> ends = new ArrayList<>();
    for (int at = 3; at < call.count(); at++) {
      if (!call.text(at).matches("inclusive|exclusive|exclude-(lower|upper)")) {
        throw call.unknownOption(at);
      }
      ends.add(call.text(at));
    }
    requireRelation(
        call,
        ends.contains("exclusive") || ends.contains("exclude-lower") ? ">" : ">=",
        call.get(1));
    requireRelation(
        call,
        ends.contains("exclusive") || ends.contains("exclude-upper") ? "<" : "<=",
        call.get(2));
  }

  private static void validateattributes(BuiltinCall call) {
    requireClass(call);
    Container attributes = Container.as(Container.Sort.CELL, call.get(2));
    Iterator<Datum> rest =
        (attributes != null ? attributes : Texts.of(call, 2).cells()).items().iterator();
    while (rest.hasNext()) {
      String attribute = call.in().text(rest.next(), "an attribute").toLowerCase(Locale.ROOT);
      if ((COMPARISONS.containsKey(attribute) || MEASURES.contains(attribute)) && rest.hasNext()) {
        requireRelation(call, attribute, rest.next());
      } else {
        requireAttribute(call, attribute);
      }
    }
  }

  private static void requireRelation(BuiltinCall call, String attribute, Datum operand) {
    Dims dims = call.dims(0);
    Datum holds =
        switch (attribute) {
          case "size" -> {
            Values wanted = call.in().known(call.in().numbers(operand, "a size"), "a size");
            int rank = wanted.shape().size();
            yield Numbers.truth(
                dims.rank() <= rank
                    && IntStream.range(0, rank)
                        .allMatch(
                            axis ->
                                Double.isNaN(wanted.number(axis))
                                    || wanted.number(axis) == dims.extent(axis)));
          }
          case "numel" -> call.builtin("eq", call.number(dims.count()), operand);
          case "nrows" -> call.builtin("eq", call.number(dims.rows()), operand);
          case "ncols" -> call.builtin("eq", call.number(dims.cols()), operand);
          case "ndims" -> call.builtin("eq", call.number(dims.rank()), operand);
          default ->
              call.builtin(
                  Objects.requireNonNull(COMPARISONS.get(attribute)), call.get(0), operand);
        };
    require(
        call,
        holds,
        (MEASURES.contains(attribute) ? "of " : "")
            + attribute
            + " "
            + call.builtin("mat2str", operand).text().orElse("…"));
  }

  private static void requireAttribute(BuiltinCall call, String attribute) {
    Datum value = call.get(0);
    Dims dims = call.dims(0);
    Datum zero = call.number(0);
    boolean isText = value.text().isPresent();
    Datum holds =
        switch (attribute) {
          case "positive" -> sign(call, "gt", "le");
          case "nonnegative" -> sign(call, "ge", "lt");
          case "negative" -> sign(call, "lt", "ge");
          case "nonpositive" -> sign(call, "le", "gt");
          case "nonzero" -> call.builtin("ne", value, zero);
          case "nonnan" -> call.builtin("eq", value, value);
          case "binary" -> call.builtin("eq", value, call.builtin("ne", value, zero));
          case "integer" ->
              call.builtin("eq", call.builtin("minus", value, call.builtin("floor", value)), zero);
          case "even", "odd" ->
              call.builtin(
                  "eq",
                  call.builtin("mod", value, call.number(2)),
                  call.number(attribute.equals("odd") ? 1 : 0));
          case "increasing" -> call.builtin("gt", steps(call), zero);
          case "nondecreasing" -> call.builtin("ge", steps(call), zero);
          case "decreasing" -> call.builtin("lt", steps(call), zero);
          case "nonincreasing" -> call.builtin("le", steps(call), zero);
          case "finite",
              "real",
              "scalar",
              "vector",
              "row",
              "column",
              "matrix",
              "numeric",
              "float" ->
              call.builtin("is" + attribute, value);
          case "nonsparse" -> Numbers.truth(true);
          case "nonempty" -> Numbers.truth(!dims.isEmpty());
          case "2d" -> Numbers.truth(dims.isMatrix());
          case "3d" -> Numbers.truth(dims.rank() <= 3);
          case "square" -> Numbers.truth(dims.isMatrix() && dims.rows() == dims.cols());
          case "scalarorempty" -> Numbers.truth(dims.count() <= 1);
          case "numericorlogical" ->
              Numbers.truth(ClassRows.isa(call, "numeric") || ClassRows.isa(call, "logical"));
          case "textscalar", "scalartext" -> Numbers.truth(isText);
          case "text" ->
              isText || ClassRows.isa(call, "string")
                  ? Numbers.truth(true)
                  : call.builtin("iscellstr", value);
          case "nonzerolengthtext" ->
              Texts.of(call, 0).test(call.algebra(), text -> !text.isEmpty());
          default ->
              throw call.algebra().error("the attribute '" + attribute + "' is not supported");
        };
    require(call, holds, attribute);
  }

  /**
   * A NaN fails {@code mustBePositive} and the like, but {@code validateattributes} lets it pass.
   */
  private static Datum sign(BuiltinCall call, String wanted, String opposite) {
    return call.name().equals("validateattributes")
        ? call.builtin("not", call.builtin(opposite, call.get(0), call.number(0)))
        : call.builtin(wanted, call.get(0), call.number(0));
  }

  private static Datum steps(BuiltinCall call) {
    return call.builtin("diff", call.builtin("double", call.get(0)));
  }
}
