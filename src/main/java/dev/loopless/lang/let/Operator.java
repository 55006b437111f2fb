package dev.loopless.lang.let;

/** The binary operators, loosest first. The folder and both evaluators compute with these. */
public enum Operator {
  EQUAL("=="),
  ADD("+");

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }

  /** Never fails on well-typed operands, which is why an unused result may be dropped. */
  public LetValue apply(LetValue left, LetValue right) {
    return switch (this) {
      case EQUAL -> new LetValue.Bool(left.equals(right));
      case ADD ->
          new LetValue.Int(((LetValue.Int) left).number().add(((LetValue.Int) right).number()));
    };
  }
}
