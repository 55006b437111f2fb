package dev.loopless.lang.uir;

import dev.loopless.front.api.CommandDriver;
import dev.loopless.front.api.EditorContext;
import dev.loopless.front.api.StandaloneLanguage;
import dev.loopless.front.api.editor.EditorAnalysis;
import dev.loopless.lang.uir.editor.UirAnalysis;
import dev.loopless.source.SourceFile;
import dev.loopless.uir.UirFunction;
import java.util.List;
import java.util.regex.Pattern;

/** UIR as text, which is read straight into the low-level graph. */
public enum Uir implements StandaloneLanguage {
  LANGUAGE;

  /** An op must follow a name, since other languages start their comments with a percent sign. */
  private static final Pattern FIRST_LINE =
      Pattern.compile("%\\w+\\s*=\\s*[a-z]\\w*(?!\\S)|dialect\\s+extended\\b");

  /**
   * Whether the first line that is no comment, if there is one, reads as a statement or names the
   * dialect.
   */
  public static boolean starts(SourceFile file) {
    return file.text()
        .lines()
        .map(String::strip)
        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
        .limit(1)
        .allMatch(line -> FIRST_LINE.matcher(line).lookingAt());
  }

  @Override
  public String title() {
    return "UIR";
  }

  @Override
  public List<String> extensions() {
    return List.of(".uir");
  }

  @Override
  public CommandDriver driver(SourceFile file) {
    return new UirDriver(file);
  }

  @Override
  public List<UirFunction> kernelsToVerify(SourceFile file) {
    return UirStages.renderable(UirProgram.readValid(file));
  }

  @Override
  public EditorAnalysis analyse(SourceFile file, EditorContext context) {
    return new UirAnalysis(file);
  }

  @Override
  public String spelledAsName(String wanted) {
    return wanted.startsWith("%") ? wanted : "%" + wanted;
  }
}
