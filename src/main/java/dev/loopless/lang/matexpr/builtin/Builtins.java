package dev.loopless.lang.matexpr.builtin;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** The table of built-ins, in the sections of the reference page. */
public final class Builtins {
  /** Rows that belong together. */
  public record Section(String title, List<Builtin> rows) {}

  private static final Section TYPES = new Section("Types", LanguageRows.types());

  public static final List<Section> SECTIONS =
      List.of(
          new Section("Derivatives", LanguageRows.derivatives()),
          new Section("Operators", OperatorRows.rows()),
          new Section("Scalar functions", ScalarRows.rows()),
          new Section("Angles", AngleRows.rows()),
          new Section("Linear algebra", LinearAlgebraRows.rows()),
          new Section("Factorizations", FactorizationRows.rows()),
          new Section("Reductions", ReductionRows.rows()),
          new Section("Order", OrderRows.rows()),
          new Section("Building arrays", ArrayRows.rows()),
          new Section("Changing arrays", MutationRows.rows()),
          new Section("Static arrays", StaticRows.rows()),
          new Section("Sizes and collections", CollectionRows.rows()),
          new Section("Types and fields", TypeRows.rows()),
          new Section("Constants and errors", LanguageRows.constants()),
          TYPES);

  private static final Map<String, String> SPELT_OUT =
      Map.of("√", "sqrt", "⋅", "dot", "×", "cross", "÷", "div", "%", "rem", "≈", "isapprox");

  private static final Map<String, Builtin> BY_NAME = new LinkedHashMap<>();

  static {
    for (Section section : SECTIONS) {
      for (Builtin row : section.rows()) {
        BY_NAME.put(row.name(), row);
      }
    }
  }

  private Builtins() {}

  public static Set<String> names() {
    return Collections.unmodifiableSet(BY_NAME.keySet());
  }

  public static Optional<Builtin> find(String name) {
    return Optional.ofNullable(BY_NAME.get(name));
  }

  /** The name that a function goes by, where Julia has an operator for the very same function. */
  public static String plainName(Builtin row) {
    return SPELT_OUT.getOrDefault(row.name(), row.name());
  }

  public static boolean isType(Builtin row) {
    return TYPES.rows().contains(row);
  }

  /** A row that is known to exist: an operator of the grammar, or a resolved name. */
  public static Builtin get(String name) {
    return Objects.requireNonNull(BY_NAME.get(name), name);
  }
}
