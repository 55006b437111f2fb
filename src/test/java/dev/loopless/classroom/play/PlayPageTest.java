package dev.loopless.classroom.play;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Solves an exercise in a real browser that can reach no other host. */
@Tag("toolchain")
class PlayPageTest {
  private static final Path LOGIC = Path.of("examples/classroom/logic");
  private static final String GRAMMAR = "//textarea[@id='grammar']";
  private static final String TEXT = "//textarea[@id='text']";

  @TempDir Path folder;

  @Test
  void aStudentGoesFromTheStarterToASavedPass() throws Exception {
    Path handout = folder.resolve("handout");
    Cli.run("exercise", "start", LOGIC, "-o", handout);
    Process play =
        new ProcessBuilder(Cli.inOwnJvm(List.of(), "exercise", "play", handout.toString()))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (Browser browser = new Browser(folder.resolve("profile"))) {
      browser.open(play.inputReader(UTF_8).readLine().replace("Open ", ""));
      seesTheStarterFail(browser);
      seesOwnTextAsText(browser);

      String right = Files.readString(LOGIC.resolve("reference.g4"));
      browser.replaceText(GRAMMAR, right);
      browser.click("//div[@id='task']//button[.='p | q & (p | q)']");
      browser.await("//*[@id='verdict'][.='passed']");
      browser.await("//*[@id='reading'][.='accepted']");
      assertThat(browser.texts("#feedback").get(0)).contains("The final grade uses more");
      assertThat(browser.texts("#trees text")).startsWith("start", "formula").contains("\"&\"");
      assertThat(browser.texts("#diagrams h3"))
          .containsExactly("start", "formula", "VARIABLE", "SPACE");
      browser.screenshot(Path.of("target/play.png"));

      browser.click("//button[.='Save']");
      browser.await("//button[.='Saved']");
      assertThat(handout.resolve("Logic.g4")).hasContent(right);
      assertThat(browser.complaints()).isEmpty();
    } finally {
      play.destroy();
    }
  }

  private static void seesTheStarterFail(Browser browser) throws Exception {
    browser.await("//*[@id='verdict'][.='failed']");
    assertThat(browser.texts("#task h1")).containsExactly("Formulas with and and or");
    browser.click("//button[@id='hint']");
    assertThat(browser.texts("#hints li"))
        .containsExactly("Use one rule for each level of precedence.");
    browser.await("//*[@id='reading'][.='rejected']");
    browser.screenshot(Path.of("target/play-failing.png"));
    browser.replaceText(TEXT, "q");
    browser.await("//*[@id='reading'][.='accepted']");
    assertThat(browser.texts(".token")).containsExactly("qVARIABLE");
  }

  private static void seesOwnTextAsText(Browser browser) throws Exception {
    browser.replaceText(GRAMMAR, "grammar G; s : t ;");
    browser.await("//*[@id='grammar-messages'][contains(., 'there is no rule called t')]");
    browser.replaceText(GRAMMAR, "grammar G; s : ('<b>' | '&lt;' | )? W* EOF ; W : ~[<&]+ ;");
    browser.replaceText(TEXT, "<b>");
    browser.await("//*[@class='token'][starts-with(., '<b>')]");
    browser.await("//*[@id='diagrams']//h3[.='W']");
    assertThat(browser.texts("#diagrams text"))
        .containsExactlyInAnyOrder("'<b>'", "'&lt;'", "W", "EOF", "~[<&]");
    assertThat(browser.texts("b")).isEmpty();
  }
}
