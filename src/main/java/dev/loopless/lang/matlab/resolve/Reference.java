package dev.loopless.lang.matlab.resolve;

/**
 * A mention of a name, with its meaning.
 *
 * @param name with its packages, such as {@code filters.lowpass}
 * @param steps how many {@code .name} steps after the head are part of that name
 * @param methodsFirst whether a method of an argument's class takes precedence over the binding
 */
public record Reference(Binding binding, String name, int steps, boolean methodsFirst) {}
