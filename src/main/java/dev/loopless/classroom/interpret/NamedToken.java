package dev.loopless.classroom.interpret;

/**
 * A token as a student would name it.
 *
 * @param type its lexer rule, or the quoted literal if it has none
 */
public record NamedToken(String type, String text) {
  @Override
  public String toString() {
    return type.startsWith("'") ? type : type + " " + ParsedTree.quote(text);
  }
}
