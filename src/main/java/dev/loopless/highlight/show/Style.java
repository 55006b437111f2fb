package dev.loopless.highlight.show;

import dev.loopless.highlight.token.Kind;

/** How a kind looks: its ANSI codes, and its CSS on a light and on a dark page. */
record Style(String ansi, String light, String dark) {
  private static final String BLOCK =
      ".loopless { padding: 1em; overflow-x: auto; line-height: 1.45; tab-size: 4; color: #22262b; background: #f7f7f5 }\n";
  private static final String DARK_BLOCK = "  .loopless { color: #dfe2e6; background: #1b1e23 }\n";

  static Style of(Kind kind) {
    return switch (kind) {
      case PLAIN, IDENTIFIER, PUNCTUATION -> new Style("", "", "");
      case COMMENT -> new Style("3;90", "color: #626b75; font-style: italic", "color: #939da8");
      case STRING -> new Style("32", "color: #1c7430", "color: #94d19b");
      case ESCAPE -> new Style("1;32", "color: #1c7430; font-weight: bold", "color: #94d19b");
      case NUMBER -> new Style("36", "color: #0a5fb4", "color: #7fb8f5");
      case CONSTANT -> new Style("1;36", "color: #0a5fb4; font-weight: bold", "color: #7fb8f5");
      case KEYWORD -> new Style("1;35", "color: #8a2bb0; font-weight: bold", "color: #d3a0f0");
      case TYPE -> new Style("1;34", "color: #08727a", "color: #6fd0d6");
      case FUNCTION -> new Style("94", "color: #4b3fc4", "color: #aaa6ff");
      case ATTRIBUTE -> new Style("3", "color: #7d5a00", "color: #e0c070");
      case DIRECTIVE -> new Style("35", "color: #b02468", "color: #f096bf");
      case OPERATOR -> new Style("33", "color: #a8480a", "color: #f0ab70");
      case INVALID ->
          new Style("4;31", "color: #c41a1a; text-decoration: underline wavy", "color: #ff8a80");
    };
  }

  static String sheet() {
    StringBuilder light = new StringBuilder(BLOCK);
    StringBuilder dark = new StringBuilder(DARK_BLOCK);
    for (Kind kind : Kind.values()) {
      Style style = of(kind);
      if (!style.light.isEmpty()) {
        light.append(".loopless ." + kind.label() + " { " + style.light + " }\n");
        dark.append("  .loopless ." + kind.label() + " { " + style.dark + " }\n");
      }
    }
    return light + "@media (prefers-color-scheme: dark) {\n" + dark + "}\n";
  }
}
