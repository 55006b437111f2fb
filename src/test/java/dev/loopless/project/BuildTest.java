package dev.loopless.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildTest {
  private static final FileTime LONG_AGO = FileTime.fromMillis(1_000_000);

  private Path root;
  private Tree app;

  @BeforeEach
  void makeProject(@TempDir Path folder) throws IOException {
    root = folder.toRealPath();
    app =
        Tree.app(root, "lib")
            .with(
                "loopless.toml",
                Tree.PACKAGE
                    + """
                    [dependencies]
                    lib = { path = "deps/lib" }
                    [entrypoints.main]
                    path = "src/main.mx"
                    float = "f32"
                    prefix = "my_"
                    [entrypoints.second]
                    path = "src/other.mx"
                    """)
            .with("deps/lib/src/a $#.mx", "@matexpr function gain(x)\n 2x\nend")
            .with("deps/lib/src/unused.mx", "unused(x) = x")
            .with("src/main.mx", "using Lie\n@matexpr f(x) = lib.gain(hat([x, x, x])[2])\nf(1 / 3)")
            .with("src/other.mx", "@matexpr f(x) = x + 1");
  }

  @Test
  void aNewProjectRunsChecksVerifiesAndBuilds() {
    Tree fresh = new Tree(root.resolve("2 é\"s"));
    assertThat(Cli.run("init", fresh.root()).exitCode()).isZero();
    assertThat(fresh.run("run", "main").out()).contains("0.1");
    assertThat(fresh.run("check")).isEqualTo(new Cli(0, "", ""));
    assertThat(fresh.run("verify", "main").exitCode()).isZero();
    assertThat(fresh.run("build").out()).startsWith("main: advance: ");
    assertThat(fresh.root().resolve("build/main.c")).exists();
  }

  @Test
  void initOverwritesNothing() {
    assertThat(Cli.run("init", root).err()).contains("loopless.toml already exists");
    assertThat(root.resolve("src/model.mx")).doesNotExist();
  }

  @Test
  void anEntryPointHasItsOwnKernelsAndOptionsUnlessFlagsSayOtherwise() {
    assertThat(app.run("build").exitCode()).isZero();
    assertThat(root.resolve("build/main.h"))
        .content()
        .contains("void my_f(float x")
        .doesNotContain("gain");
    assertThat(root.resolve("build/second.h")).content().contains("void f(double x");
    assertThat(app.run("run", "main").out()).startsWith("0.6666667");
    assertThat(app.run("run", "main", "--float", "f64").out()).isEqualTo("0.6666666666666666\n");
    assertThat(app.run("run", "mian").err()).contains("no entry point mian", "did you mean main?");
  }

  @Test
  void editingADependencyRewritesOnlyWhatUsesIt() throws IOException {
    app.run("build");
    Path main = Files.setLastModifiedTime(root.resolve("build/main.c"), LONG_AGO);
    Path second = Files.setLastModifiedTime(root.resolve("build/second.c"), LONG_AGO);
    app.with("deps/lib/src/a $#.mx", "gain(x) = 3x").run("build");
    assertThat(Files.getLastModifiedTime(main)).isNotEqualTo(LONG_AGO);
    assertThat(Files.getLastModifiedTime(second)).isEqualTo(LONG_AGO);
  }

  @Test
  void oneBadEntryPointStopsAllWriting() {
    Cli cli = app.with("src/other.mx", "@matexpr f(x) = y").run("build");
    assertThat(cli.err()).startsWith("src/other.mx:1:17: error: y is not defined");
    assertThat(root.resolve("build")).doesNotExist();
  }

  @Test
  void aDepfileNamesWhatWasNeededAndLeavesMakeNothingToDo() throws IOException {
    Object[] command = {"compile", "main", "-o", root.resolve("out"), "--depfile"};
    assertThat(app.run(command).err()).isEmpty();
    assertThat(Files.readString(root.resolve("out/main.d")).replace(root + "/", ""))
        .isEqualTo(
            """
            out/main.c out/main.h: \\
              src/main.mx \\
              loopless.toml \\
              deps/lib/src/a\\ $$\\#.mx \\
              deps/lib/loopless.toml \\
              src/other.mx \\
              src \\
              deps/lib/src/unused.mx \\
              deps/lib/src
            loopless.toml:
            deps/lib/src/a\\ $$\\#.mx:
            deps/lib/loopless.toml:
            src/other.mx:
            src:
            deps/lib/src/unused.mx:
            deps/lib/src:
            """);
    Path source = Files.setLastModifiedTime(root.resolve("out/main.c"), LONG_AGO);
    app.run(command);
    assertThat(Files.getLastModifiedTime(source))
        .isGreaterThan(Files.getLastModifiedTime(root.resolve("src/other.mx")));
  }

  @Test
  void aDepfileWatchesAnImportThatGivesNoNameYetButNoBuildFolder() {
    String manifest = "[sources]\nroots = [\".\"]\n[dependencies]\nlib = { path = \"deps/lib\" }\n";
    app.with("loopless.toml", Tree.PACKAGE + manifest)
        .with("src/main.mx", "using lib\n@matexpr f(x) = sin(x)")
        .with("b/objects/main.o", "")
        .run("compile", root.resolve("src/main.mx"), "-o", root.resolve("b/c"), "--depfile");
    assertThat(root.resolve("b/c/main.d"))
        .content()
        .contains("deps/lib/src:")
        .doesNotContain("/b:", "objects");
  }

  @Test
  void aDepfileNamesAnAwkwardPathByALink() throws IOException {
    app.with("a=b&c'd.mx", "g(x) = x")
        .with("src/main.mx", "include(\"../a=b&c'd.mx\")\n@matexpr f(x) = g(x)");
    for (int run = 0; run < 2; run++) {
      assertThat(app.run("compile", "main", "-o", root, "--depfile").err()).isEmpty();
    }
    List<String> lines = Files.readAllLines(root.resolve("main.d"));
    assertThat(lines).noneMatch(line -> line.contains("&"));
    assertThat(Path.of(lines.get(2).replace("\\", "").strip())).hasContent("g(x) = x");
  }

  @Test
  void aDepfileNeverReplacesASource() {
    Path other = root.resolve("src/other.mx");
    assertThat(app.run("compile", "main", "-o", root, "--depfile", other).exitCode()).isEqualTo(2);
    assertThat(other).hasContent("@matexpr f(x) = x + 1");
  }

  @Test
  void aSimplifiedScriptStillFindsItsImports() {
    String simplified = app.with("src/main.mx", "using lib\ngain(4)").run("simplify", "main").out();
    assertThat(app.main(simplified)).isEqualTo("8");
  }
}
