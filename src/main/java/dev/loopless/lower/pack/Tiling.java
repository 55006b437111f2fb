package dev.loopless.lower.pack;

import dev.loopless.lower.formula.Scalar;
import java.util.List;

/** One way to compute a group: its tiles, and the members that stay scalars. */
public record Tiling(List<Tile> tiles, List<Scalar> scalars) {}
