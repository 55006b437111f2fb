package dev.loopless.highlight.automaton;

import dev.loopless.source.Span;
import org.jspecify.annotations.Nullable;

/** A rule as messages name it. One that ANTLR made up for a literal has no place. */
public record Origin(String name, @Nullable Span span) {}
