package dev.loopless.highlight.token;

import java.util.Locale;

/** What a token is to a reader, and the standard name for that in each engine. */
public enum Kind {
  PLAIN("", "", "Text"),
  COMMENT("comment", "Comment", "Comment"),
  STRING("string.quoted", "String", "String"),
  ESCAPE("string.quoted constant.character.escape", "SpecialChar", "String.Escape"),
  NUMBER("constant.numeric", "Number", "Number"),
  CONSTANT("constant.language", "Constant", "Keyword.Constant"),
  KEYWORD("keyword.control", "Keyword", "Keyword"),
  TYPE("storage.type", "Type", "Keyword.Type"),
  FUNCTION("support.function", "Function", "Name.Function"),
  IDENTIFIER("variable.other", "Identifier", "Name"),
  ATTRIBUTE("entity.other.attribute-name", "Label", "Name.Attribute"),
  DIRECTIVE("keyword.control.directive", "PreProc", "Comment.Preproc"),
  OPERATOR("keyword.operator", "Operator", "Operator"),
  PUNCTUATION("punctuation", "Delimiter", "Punctuation"),
  INVALID("invalid.illegal", "Error", "Error");

  private final String textMateScopes;
  private final String vimGroup;
  private final String pygmentsToken;

  Kind(String textMateScopes, String vimGroup, String pygmentsToken) {
    this.textMateScopes = textMateScopes;
    this.vimGroup = vimGroup;
    this.pygmentsToken = pygmentsToken;
  }

  /** The name in a scope map and in HTML classes. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The scopes from outer to inner, between spaces. Plain text has none. */
  public String textMateScopes() {
    return textMateScopes;
  }

  /** The highlight group. Plain text has none. */
  public String vimGroup() {
    return vimGroup;
  }

  public String pygmentsToken() {
    return pygmentsToken;
  }
}
