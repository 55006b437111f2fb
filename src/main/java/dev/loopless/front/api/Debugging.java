package dev.loopless.front.api;

import dev.loopless.source.Diagnostic;
import java.util.function.Consumer;

/**
 * What {@code run} tells beside a program's results.
 *
 * @param shown takes each line that the program asks to be shown
 * @param warned takes each warning at once, so that a later error does not lose it
 * @param tracesNaN whether a warning says where each NaN or infinity in a kernel's result arose
 */
public record Debugging(Consumer<String> shown, Consumer<Diagnostic> warned, boolean tracesNaN) {}
