package dev.loopless;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the programs and commands that the manual shows, and follows its links. */
class ManualTest {
  private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```$");
  private static final Pattern COMMAND =
      Pattern.compile("(?m)^\\$ loopless (.*)\n((?:(?!\\$ ).*\n)*)");
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|(\\S+)");
  private static final Pattern LINK = Pattern.compile("\\]\\((?!https?:)([^)# ]*)#?([^)]*)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");
  private static final Map<String, String> EXTENSIONS =
      Map.of("julia", "mx", "uir", "uir", "let", "let");

  @TempDir Path folder;

  static List<Path> pages() throws IOException {
    List<Path> pages = new ArrayList<>(List.of(Path.of("./README.md")));
    try (Stream<Path> docs = Files.list(Path.of("docs"))) {
      docs.filter(page -> page.toString().endsWith(".md")).sorted().forEach(pages::add);
    }
    return pages;
  }

  private static List<MatchResult> blocks(Path page) throws IOException {
    return BLOCK.matcher(Files.readString(page)).results().toList();
  }

  @ParameterizedTest
  @MethodSource("pages")
  void whatAPageShowsWorks(Path page) throws IOException {
    for (MatchResult block : blocks(page)) {
      String extension = EXTENSIONS.get(block.group(1));
      if (extension != null) {
        Path program = Files.writeString(folder.resolve("shown." + extension), block.group(2));
        assertThat(Cli.run("check", program)).as(block.group(2)).isEqualTo(new Cli(0, "", ""));
      } else if (block.group(1).equals("console")) {
        assertThat(block.group(2)).startsWith("$ loopless ");
        COMMAND.matcher(block.group(2)).results().forEach(ManualTest::assertPrintsWhatIsShown);
      }
    }
    String prose = Files.readString(page).replaceAll("(?s)```.*?```|`[^`]*`", "");
    for (MatchResult link : LINK.matcher(prose).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (!link.group(2).isEmpty()) {
        assertThat(anchors(target)).as(link.group()).contains(link.group(2));
      }
    }
  }

  private static Stream<String> anchors(Path page) throws IOException {
    return HEADING
        .matcher(Files.readString(page))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(heading -> heading.replaceAll("[^\\w -]", "").replace(' ', '-'));
  }

  private static void assertPrintsWhatIsShown(MatchResult shown) {
    Cli result =
        Cli.run(
            WORD.matcher(shown.group(1))
                .results()
                .map(word -> word.group(word.group(1) != null ? 1 : 2))
                .toArray());
    assertThat(result.out() + result.err()).as(shown.group(1)).isEqualTo(shown.group(2));
    assertThat(result.exitCode()).as(shown.group(1)).isLessThan(2);
  }

  @Test
  void theReadmeShowsTheRealC() throws IOException {
    List<MatchResult> blocks = blocks(Path.of("README.md"));
    Path program = Files.writeString(folder.resolve("spring.mx"), blocks.get(0).group(2));
    assertThat(Cli.run("render", program).out())
        .containsSubsequence(blocks.get(2).group(2).split(Pattern.quote("  /* … */\n")));
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    assertThat(Files.readString(Path.of("README.md")))
        .contains(pages().stream().skip(1).map(page -> "(" + page + ")").toList());
  }
}
