package dev.loopless.front.api.editor;

import dev.loopless.source.Span;
import java.util.List;

/**
 * An entry of a file's outline.
 *
 * @param head the part of {@code whole} that names it
 */
public record Heading(
    String name, String detail, Role role, Span whole, Span head, List<Heading> children) {}
