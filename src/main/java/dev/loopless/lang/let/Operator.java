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
  public Value apply(Value left, Value right) {
    return switch (this) {
      case EQUAL -> new Value.Bool(left.equals(right));
      case ADD -> new Value.Int(((Value.Int) left).number().add(((Value.Int) right).number()));
    };
  }
}
