package dev.loopless.lang.matlab.resolve;

/**
 * What an index chain is for.
 *
 * @param outputs how many values are asked of it, if it is a call. A target such as {@code c{1:2}}
 *     counts as one, since only running it tells how many it takes.
 */
public record Use(Kind kind, int outputs) {
  static final Use VALUE = new Use(Kind.READ, 1);

  /** To {@code EXPAND} is to read where a comma-separated list may stand. */
  public enum Kind {
    READ,
    EXPAND,
    ASSIGN,
    DELETE
  }
}
