package dev.loopless.highlight.show;

import dev.loopless.highlight.token.Kind;
import dev.loopless.source.Span;

/** A token, or text that no rule matches. */
public record Piece(Span span, Kind kind) {}
