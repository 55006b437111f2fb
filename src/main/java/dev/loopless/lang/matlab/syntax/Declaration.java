package dev.loopless.lang.matlab.syntax;

import dev.loopless.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line of an {@code arguments} or {@code properties} block: {@code x (3,:) double {mustBeFinite}
 * = 0}.
 *
 * @param name has two parts for a name-value argument, such as {@code options.Gain}
 * @param size each a numeral or a colon; empty if none is given
 * @param fromClass the class in {@code options.?Class}
 */
public record Declaration(
    Span span,
    DottedName name,
    List<Expression> size,
    @Nullable DottedName className,
    List<Expression> validators,
    @Nullable Expression initial,
    @Nullable DottedName fromClass) {}
