package dev.loopless.lang;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A page of the manual that is made from a table of built-ins. */
public final class ReferencePage {
  private final StringBuilder page;

  public ReferencePage(String introduction) {
    page = new StringBuilder(introduction);
  }

  public void section(String title) {
    page.append("\n## " + title + "\n\n| Name | Meaning |\n| --- | --- |\n");
  }

  public void row(List<String> signatures, String meaning) {
    page.append(
        "| `" + String.join("`, `", signatures).replace("|", "\\|") + "` | " + meaning + " |\n");
  }

  /** Fails unless the file of a name in {@code docs} is this page. */
  public void assertIs(String name) throws IOException {
    Path fresh = Files.writeString(Path.of("target", name), page);
    assertThat(Path.of("docs", name)).as("copy %s over it", fresh).hasSameBinaryContentAs(fresh);
  }
}
