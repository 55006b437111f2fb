package dev.loopless.lang.matlab.syntax;

import java.util.List;
import java.util.Optional;

/** The list in parentheses after {@code classdef} or a block's keyword. */
public record Attributes(List<Attribute> all) {
  /**
   * One attribute.
   *
   * @param value as written, without quotes: {@code true} for {@code Static} alone, and {@code
   *     false} for {@code ~Static}
   */
  public record Attribute(Identifier name, String value) {}

  public Optional<String> value(String name) {
    return all.stream()
        .filter(each -> each.name().text().equals(name))
        .map(Attribute::value)
        .findFirst();
  }

  /** Whether a flag such as {@code Static} or {@code Dependent} is on. */
  public boolean has(String name) {
    return value(name).filter(value -> value.equals("true") || value.equals("1")).isPresent();
  }
}
