package dev.loopless.highlight.token;

/** The broad look of a token's text. A rule with alternatives may match texts of several forms. */
enum TextForm {
  BLANK,

  /** Nothing but signs and points, as may start a number. */
  SIGNS,
  SYMBOLS,
  NUMERAL,
  WORD,

  /** Ends at its first quote, as a name with a prime does. */
  PRIMED,
  QUOTED,

  /** Has a place, after no quote, where almost any character may stand. */
  FREE
}
