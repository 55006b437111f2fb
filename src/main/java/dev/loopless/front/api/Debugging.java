package dev.loopless.front.api;

import java.util.function.Consumer;

/**
 * What {@code run} tells beside a program's results.
 *
 * @param shown takes each line that the program asks to be shown
 * @param tracesNaN whether a warning says where each NaN or infinity in a kernel's result arose
 */
public record Debugging(Consumer<String> shown, boolean tracesNaN) {}
