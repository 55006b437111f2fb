package dev.loopless.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatlabProjectTest {
  private static final String MANIFEST =
      Tree.PACKAGE
          + """
      [dependencies]
      lib = { path = "deps/lib" }
      [entrypoints.main]
      path = "src/step.m"
      """;

  private static final String CALL =
      """
      args = "[1; 2], 2"
      nargout = 1
      fixed = "n"
      jacobian = ["y:x"]
      search-path = ["vendor"]
      """;

  @TempDir Path root;

  private Tree project(String keys) {
    return Tree.app(root, "lib")
        .with("loopless.toml", MANIFEST + keys)
        .with("src/step.m", "function [y, z] = step(x, n)\ny = gains.scaled(head(x, n));")
        .with("src/unreached.m", "function (")
        .with("vendor/head.m", "function y = head(x, n)\ny = x(1:n);")
        .with("deps/lib/src/+gains/scaled.m", "function y = scaled(x)\ny = 3 * x;");
  }

  @Test
  void theManifestSaysHowTheFunctionIsCalled() {
    Tree project = project(CALL);

    assertThat(project.run("run", "--json", "main").out().replaceAll("\\.0| ", "").lines())
        .containsExactly("[3,6]", "[[3,0],[0,3]]");
    assertThat(project.run("run", "--json", "main", "--args", "[4; 5], 1").out()).startsWith("12");
    assertThat(project.run("check").err()).isEmpty();
  }

  @Test
  void aDepfileNamesWhatCallsReachedAndTheFoldersOfTheRoots() {
    assertThat(project(CALL).run("compile", "main", "-o", root.resolve("out"), "--depfile").err())
        .isEmpty();
    assertThat(root.resolve("out/main.d"))
        .content()
        .contains(
            "vendor/head.m:", "scaled.m:", "deps/lib/loopless.toml:", "/src:", "deps/lib/src:")
        .doesNotContain("unreached");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "nargout = -1 | nargout must be a number of outputs",
        "search-path = \"gone\" | the folder gone does not exist",
        "fixed = 1 | fixed must be a list of strings"
      })
  void aWrongKeyIsRefusedAtItsPlace(String key, String message) {
    assertThat(project(key).run("check").err()).startsWith("loopless.toml:7:1: error: " + message);
  }

  @Test
  void strayFilesDoNotDisturbAMatexprProject() {
    Tree project =
        Tree.app(root)
            .with("src/main.mx", "@matexpr f(x) = x")
            .with("src/View.m", "#import <UIKit/UIKit.h>\n@end");

    assertThat(project.run("check").err()).isEmpty();
    assertThat(project.run("compile", "main", "-o", root.resolve("out"), "--depfile").err())
        .isEmpty();
    assertThat(root.resolve("out/main.d")).content().doesNotContain("View");
  }
}
