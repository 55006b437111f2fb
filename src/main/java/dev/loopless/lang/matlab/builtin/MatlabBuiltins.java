package dev.loopless.lang.matlab.builtin;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The table of built-ins. Operators are in it under their names, such as {@code mtimes}. */
public final class MatlabBuiltins {
  /** The rows under one heading of the reference page. */
  public record Section(String title, List<MatlabBuiltin> rows) {}

  public static final List<Section> SECTIONS =
      List.of(
          new Section("Operators", ArithmeticRows.ROWS),
          new Section("Constants and limits", LimitRows.ROWS),
          new Section("Elementary functions", ElementaryRows.ROWS),
          new Section("Rounding, remainders and bits", WholeNumberRows.ROWS),
          new Section("Sums and statistics", SummingRows.ROWS),
          new Section("Extremes and order", ExtremeRows.ROWS),
          new Section("Sets", SetRows.ROWS),
          new Section("Regions and bins", BinRows.ROWS),
          new Section("Linear algebra", MatrixRows.ROWS),
          new Section("Factorizations", FactorRows.ROWS),
          new Section("Samples and coordinates", SeriesRows.ROWS),
          new Section("Polynomials", PolynomialRows.ROWS),
          new Section("Interpolation", InterpolationRows.ROWS),
          new Section("Sizes", SizeRows.ROWS),
          new Section("Making arrays", CreationRows.ROWS),
          new Section("Rearranging", RearrangingRows.ROWS),
          new Section("Classes and equality", ClassRows.ROWS),
          new Section("Structs and objects", StructRows.ROWS),
          new Section("Cells", CellRows.ROWS),
          new Section("Text", TextRows.ROWS),
          new Section("Numbers as text", SpellingRows.ROWS),
          new Section("Functions and variables", LanguageRows.ROWS),
          new Section("Errors", ErrorRows.ROWS),
          new Section("Validation", ValidatorRows.ROWS),
          new Section("Printing", OutsideRows.PRINTING),
          new Section("MATLAB Coder", OutsideRows.CODER),
          new Section("Types of example arguments", CoderTypeRows.ROWS),
          new Section("Refused", OutsideRows.REFUSED));

  private static final Map<String, MatlabBuiltin> BY_NAME =
      SECTIONS.stream()
          .flatMap(section -> section.rows.stream())
          .collect(Collectors.toMap(MatlabBuiltin::name, row -> row));

  private MatlabBuiltins() {}

  public static Optional<MatlabBuiltin> find(String name) {
    return Optional.ofNullable(BY_NAME.get(name));
  }

  /** One that is sure to be there. */
  public static MatlabBuiltin named(String name) {
    return Objects.requireNonNull(BY_NAME.get(name), name);
  }

  public static Set<String> names() {
    return BY_NAME.keySet();
  }
}
