package dev.loopless.classroom.interpret;

/**
 * A token as a student would name it.
 *
 * @param type its lexer rule, or the quoted literal if it has none
 */
public record Lexeme(String type, String text) {
  @Override
  public String toString() {
    return type.startsWith("'") ? type : type + " " + Tree.quote(text);
  }
}
