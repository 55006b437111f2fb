package dev.loopless.c.print;

/** The indented lines of a function's body. */
final class BodyLines {
  private static final String INDENT = "  ";

  private final StringBuilder text = new StringBuilder();
  private String indent = INDENT;

  void add(String statement) {
    text.append(indent).append(statement).append('\n');
  }

  void extendLast(String rest) {
    text.insert(text.length() - 1, rest);
  }

  /** Starts a block, as of an {@code if}. */
  void open(String head) {
    add(head + " {");
    indent += INDENT;
  }

  void close() {
    indent = indent.substring(INDENT.length());
    add("}");
  }

  CharSequence text() {
    return text;
  }
}
