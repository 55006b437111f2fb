package dev.loopless.lang.matlab.value;

/** What a variable may hold that has no elements to look at. */
public enum Opaque implements Datum {
  /** The variable has no value. */
  UNSET("no value"),
  /** Text that was made from numbers of run time. It can be joined, printed and raised. */
  RUN_TIME_TEXT("text that depends on numbers of run time"),
  /** What {@code tic} and {@code toc} give. It can be printed. */
  CLOCK("a reading of the clock, which generated code does not have");

  private final String words;

  Opaque(String words) {
    this.words = words;
  }

  @Override
  public String className() {
    return "char";
  }

  @Override
  public String describe() {
    return words;
  }
}
