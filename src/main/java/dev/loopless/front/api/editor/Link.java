package dev.loopless.front.api.editor;

import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;

/**
 * A place that brings in another file.
 *
 * @param includes whether the file becomes a part of the program, and so sees its names
 */
public record Link(Span span, SourceFile target, boolean includes) {}
