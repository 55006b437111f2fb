package dev.loopless.uir.rolled;

import java.util.List;

/**
 * An output that is written while some inputs are still needed. If a caller passes the same array
 * for it and for one of them, the output is built on the stack and copied when all else is done.
 */
public record Detour(Area output, List<Area> inputs) {}
