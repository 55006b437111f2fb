package dev.loopless.highlight.machine;

import java.util.List;

/** Patterns of which the first that matches is taken. Before any character, one always does. */
public record Mode(String name, List<ColourPattern> patterns) {}
