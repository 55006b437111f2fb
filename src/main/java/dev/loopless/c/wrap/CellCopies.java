package dev.loopless.c.wrap;

import dev.loopless.abi.Member;
import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.c.name.CNames;
import dev.loopless.c.print.ScalarSyntax;
import dev.loopless.matrix.Structure;
import dev.loopless.scalar.DType;
import dev.loopless.uir.UirFunction.Role;
import java.util.Iterator;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * C statements that copy between a parameter's cells and a tool's array, which holds the whole
 * matrix column after column. Their only variable is {@link #COUNTER}.
 */
final class CellCopies {
  static final String COUNTER = "k";

  private CellCopies() {}

  /** Whether the cells are the whole matrix, column after column. */
  static boolean inColumnOrder(Parameter parameter) {
    return IntStream.range(0, parameter.shape().size())
        .allMatch(entry -> parameter.cell(entry) == entry);
  }

  /** Fills the cells from a matrix of some dtype. */
  static String toCells(Parameter parameter, String cells, String matrix, DType dtype) {
    String cast = cast(dtype, parameter.dtype());
    if (parameter.size() > 1 && inColumnOrder(parameter)) {
      return loop(parameter.size(), cells, cast + matrix);
    }
    StringBuilder text = new StringBuilder();
    for (int entry = 0; entry < parameter.shape().size(); entry++) {
      if (parameter.cell(entry) >= 0) {
        text.append(at(cells, parameter.cell(entry)) + " = " + cast + at(matrix, entry) + ";\n");
      }
    }
    return text.toString();
  }

  /** Fills a matrix of some dtype from the cells. */
  static String fromCells(Parameter parameter, String cells, String matrix, DType dtype) {
    if (parameter.size() > 1 && inColumnOrder(parameter)) {
      return loop(parameter.size(), matrix, cast(parameter.dtype(), dtype) + cells);
    }
    StringBuilder text = new StringBuilder();
    for (int entry = 0; entry < parameter.shape().size(); entry++) {
      text.append(at(matrix, entry) + " = " + entry(parameter, cells, entry, dtype) + ";\n");
    }
    return text.toString();
  }

  /** One entry's value. An entry without a cell is mirrored or zero. */
  static String entry(Parameter parameter, String cells, int entry, DType dtype) {
    boolean mirrored = parameter.cell(entry) < 0 && parameter.structure() == Structure.SYMMETRIC;
    int cell = parameter.cell(mirrored ? parameter.shape().mirror(entry) : entry);
    return cell < 0 ? "0" : cast(parameter.dtype(), dtype) + at(cells, cell);
  }

  /** The cells of each matrix in a variable, by slot. A field that has one cell is no array. */
  static Map<Integer, String> places(Member member, String variable, Signature signature) {
    if (!(member instanceof Member.Struct struct)) {
      return Map.of(member.slots().get(0), variable);
    }
    Map<Integer, String> places = new TreeMap<>();
    Iterator<String> names = CNames.fields(struct).iterator();
    for (Member field : struct.fields()) {
      String path = variable + "." + names.next();
      boolean isNumber =
          field instanceof Member.Array array
              && signature.parameters().get(array.slot()).size() == 1;
      places.putAll(places(field, isNumber ? asArray(path) : path, signature));
    }
    return places;
  }

  /** Declares a variable for a struct, or for a matrix's cells. */
  static String declare(Member member, String variable, Signature signature) {
    return member instanceof Member.Struct struct
        ? struct.type() + " " + variable + ";\n"
        : declare(signature.parameters().get(member.slots().get(0)), variable);
  }

  /** Such a variable as a kernel takes it. */
  static String passed(Member member, String variable, Signature signature) {
    if (member instanceof Member.Array array) {
      boolean byValue = signature.parameters().get(array.slot()).role() == Role.VALUE;
      return byValue ? variable + "[0]" : variable;
    }
    return "&" + variable;
  }

  /** Declares an array for the cells. */
  static String declare(Parameter parameter, String cells) {
    return ScalarSyntax.type(parameter.dtype()) + " " + at(cells, parameter.size()) + ";\n";
  }

  private static String loop(int count, String to, String from) {
    return "for (int %1$s = 0; %1$s < %2$s; %1$s++) %3$s[%1$s] = %4$s[%1$s];\n"
        .formatted(COUNTER, count, to, from);
  }

  /** A single number as an array of one. */
  static String asArray(String number) {
    return "(&" + number + ")";
  }

  private static String at(String array, int index) {
    boolean isNumber = array.startsWith("(&");
    return isNumber ? array.substring(2, array.length() - 1) : array + "[" + index + "]";
  }

  private static String cast(DType from, DType to) {
    return from == to ? "" : "(" + ScalarSyntax.type(to) + ")";
  }
}
