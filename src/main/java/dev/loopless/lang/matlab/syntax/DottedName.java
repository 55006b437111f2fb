package dev.loopless.lang.matlab.syntax;

import dev.loopless.source.Span;
import java.util.List;
import java.util.stream.Collectors;

/** A name that may lie in packages, such as {@code filters.lowpass}. */
public record DottedName(List<Identifier> parts) {
  public Span span() {
    return parts.get(0).span().through(last().span());
  }

  public Identifier last() {
    return parts.get(parts.size() - 1);
  }

  public String text() {
    return parts.stream().map(Identifier::text).collect(Collectors.joining("."));
  }
}
