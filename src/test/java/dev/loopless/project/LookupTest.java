package dev.loopless.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.lang.matexpr.MatexprProgram;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.source.SourceFile;
import dev.loopless.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a name means in a project. */
class LookupTest {
  private Tree app;

  @BeforeEach
  void makeProject(@TempDir Path folder) throws IOException {
    app =
        Tree.app(folder.toRealPath().resolve("private/é app"), "geometry", "physics")
            .with("deps/geometry/src/area.mx", "area(r) = factor() * r^2\nconst SIDES = 4")
            .with("deps/geometry/src/private/factor.mx", "factor() = 3")
            .with("deps/physics/src/area.mx", "area(r) = -1\nweight(m) = 10m");
  }

  @Test
  void functionsAndConstantsAreSharedButVariablesAndResultsAreNot() {
    app.with("src/deep/util.mx", "scale = 2\nconst K = 5\nf(x) = scale * x\n99\n@assert false");
    assertThat(app.main("f(K)")).isEqualTo("10");
    assertThat(app.main("scale = 7\nf(1)")).isEqualTo("2");
    assertThat(app.main("scale"))
        .isEqualTo(
            """
            src/main.mx:1:1: error: scale is not defined here
            src/deep/util.mx:1:1: note: this one belongs to its file; only functions and const are shared""");
  }

  @Test
  void theSourcesOfAPackageAreResolvedOnceBetweenThem() {
    app.with("src/a.mx", "a() = b()").with("src/b.mx", "b() = 1").with("src/c.mx", "c() = absent");
    ProjectSources sources = new ProjectSources();
    List<MatexprProgram> programs =
        Stream.of("src/a.mx", "src/b.mx", "src/c.mx")
            .map(name -> MatexprProgram.load(sources.read(app.root().resolve(name)), sources))
            .toList();
    assertThat(programs.get(0).resolution().globals().lookUp("b"))
        .isNotNull()
        .isSameAs(programs.get(1).resolution().globals().lookUp("b"));
    assertThat(programs).extracting(program -> program.errors().size()).containsExactly(0, 0, 1);
  }

  @Test
  void aTypeBringsItsConstructorsAndTheMethodsOfAnyFile() {
    app.with(
            "deps/geometry/src/turn.mx",
            "const UNIT = 2\nstruct Turn\n  angle::Int\nend\nTurn() = Turn(UNIT)\nhalf() = Turn() * Turn(5)")
        .with(
            "deps/geometry/src/compose.mx", "Base.:*(a::Turn, b::Turn) = Turn(a.angle + b.angle)");
    assertThat(app.main("geometry.half().angle")).isEqualTo("7");
    assertThat(app.main("using geometry\nBase.abs(t::Turn) = t.angle\nabs(Turn() * Turn())"))
        .isEqualTo("4");
  }

  @Test
  void aConstantHasWhatItsFileAssignsIntoItUnderAnotherName() {
    app.with("src/table.mx", "const TABLE = [1, 2]\ntail = view(TABLE, 2:2)\nfill!(tail, 5)");
    assertThat(app.main("sum(TABLE)")).isEqualTo("6");
  }

  @Test
  void theNearestDefinitionDecides() {
    String call = "using geometry\narea(1)\nsum(2)";
    assertThat(app.main(call)).isEqualTo("3 2");
    assertThat(app.with("src/a.mx", "area(r) = 10\nsum(x) = 0").main(call)).isEqualTo("10 0");
    assertThat(app.with("src/private/a.mx", "area(r) = 20").main(call)).isEqualTo("20 0");
    assertThat(app.main("area(r) = 30\n" + call + "\napp.sum(1)")).isEqualTo("30 0 0");
  }

  @Test
  void aPrivateFolderIsSeenOnlyFromTheFolderAbove() {
    app.with("src/filter/private/a.mx", "secret() = other()")
        .with("src/filter/private/b.mx", "other() = 7")
        .with("src/filter/open.mx", "open() = secret()")
        .with("src/filter/below/c.mx", "below() = secret()");
    assertThat(app.main("open()")).isEqualTo("7");
    assertThat(app.main("secret()")).startsWith("src/main.mx:1:1: error: secret is private");
    assertThat(app.main("below()")).startsWith("src/filter/below/c.mx:1:11: error: secret is pri");
    assertThat(app.main("geometry.factor()")).contains("1:10: error: factor is private");
    assertThat(app.main("using geometry\nfactor()")).contains("2:1: error: factor is not defined");
  }

  @Test
  void declaringADependencyDoesNotImportIt() {
    assertThat(app.main("geometry.area(geometry.SIDES)\ngeometry.area.([1, 2])"))
        .isEqualTo("48 [3, 12]");
    assertThat(app.with("src/other.mx", "using physics").main("weight(1)"))
        .isEqualTo(
            """
            src/main.mx:1:1: error: weight is not defined
            help: write physics.weight, or add 'using physics'""");
    assertThat(app.main("using geometry\nusing physics: weight\nweight(area(1))")).isEqualTo("30");
  }

  @Test
  void aNameIsAmbiguousOnlyWhereItIsUsed() {
    assertThat(app.main("using geometry, physics, geometry\nweight(SIDES)")).isEqualTo("40");
    assertThat(app.main("using geometry, physics\narea(1)"))
        .isEqualTo(
            """
            src/main.mx:2:1: error: area is ambiguous: it is defined in 2 files
            deps/geometry/src/area.mx:1:1: note: one definition is here
            deps/physics/src/area.mx:1:1: note: one definition is here
            help: write geometry.area or physics.area""");
    app.with("src/a.mx", "norm(x) = 1").with("src/b.mx", "norm(x) = 2");
    assertThat(app.main("norm(3)")).startsWith("src/main.mx:1:1: error: norm is ambiguous");
  }

  @Test
  void aDependencyHasItsOwnNamesAndDependencies() {
    app.with(
            "deps/physics/loopless.toml",
            "[package]\nname = \"physics\"\n[dependencies]\nshapes = { path = \"../geometry\" }")
        .with("deps/physics/src/area.mx", "using shapes\nload(r) = area(r) + sum([r, r])")
        .with("deps/physics/src/back.mx", "back() = mine()");
    assertThat(app.main("factor() = 0\nsum(x) = 0\nphysics.load(1)")).isEqualTo("5");
    assertThat(app.main("shapes.area(1)")).contains("1:1: error: shapes is not defined");
    assertThat(app.main("mine() = 1\nphysics.back()")).contains("error: mine is not defined");
  }

  @Test
  void constantsAreComputedInTheOrderThatTheyNeed() {
    app.with("src/a.mx", "const A0 = dt\nconst A1 = B + 1\nconst V = zeros(2)\nV[2] = A1")
        .with("src/b.mx", "const B = twice()\ntwice() = 2 * A0");
    assertThat(app.main("const dt = 3\nV")).isEqualTo("[0.0, 7.0]");
    assertThat(app.main("const dt = 3\ntwice() + B + A1")).isEqualTo("19");
    app.with("src/b.mx", "const B = A1");
    assertThat(app.main("const dt = 3\nB")).contains("is read before it is assigned");
  }

  @Test
  void aPackageIsNotAValue() {
    assertThat(app.main("x = geometry")).contains("1:5: error: geometry is a package");
    assertThat(app.main("geometry.SIDES = 1"))
        .contains("1:1: error: a name of a package is assigned only");
    assertThat(app.main("f(x) = deriv(x, geometry.SIDES)\nf(1.0)")).contains("1:17: error");
    assertThat(app.main("geometry.arae(1)")).endsWith("help: did you mean area?");
    assertThat(app.main("geometry = (area = 8,)\ngeometry.area")).isEqualTo("8");
    assertThat(app.main("geometry(r) = geometry.area(r)\ngeometry(1)")).isEqualTo("3");
  }

  @Test
  void onlyTheFilesThatAreNeededMustBeFreeOfErrors() {
    app.with("src/draft.mx", "half(x) = x +* 2\nother() = nonsense");
    assertThat(app.main("1")).isEqualTo("1");
    assertThat(app.main("half(1)")).startsWith("src/draft.mx:1:");
    assertThat(app.run("check").err()).containsOnlyOnce("src/draft.mx:1:");
  }

  @Test
  void aFileCountsOnceHoweverItIsReached() throws IOException {
    app.with("vendor/v.mx", "v() = 1")
        .with("src/a.mx", "include(\"../vendor/v.mx\")\ninclude(\"c.mx\")")
        .with("src/b.mx", "include(\"../vendor/v.mx\")")
        .with("src/c.mx", "c() = 2")
        .with("src/.#c.mx", "c() = 3");
    Files.createSymbolicLink(app.root().resolve("src/loop"), Path.of("."));
    assertThat(app.main("v() + c()")).isEqualTo("3");
    assertThat(app.main("include(\"c.mx\")\nc()")).isEqualTo("2");
  }

  @Test
  void aLinkedFileBelongsWhereItsLinkIs() throws IOException {
    app.with("common/hidden.mx", "hidden() = gain()\nshown() = hidden()")
        .with("src/gain.mx", "gain() = 2")
        .with("deps/physics/src/gain.mx", "gain() = 5\nvia() = hidden()");
    Path common = app.root().resolve("common");
    Files.createSymbolicLink(app.root().resolve("src/common"), common);
    Files.createSymbolicLink(app.root().resolve("deps/physics/src/private"), common);
    assertThat(app.main("shown()\nphysics.via()")).isEqualTo("2 5");
    assertThat(app.main("physics.shown()")).contains("shown is private");
  }

  @Test
  void aFileOutsideTheRootsSeesThePackageButAddsNothing() {
    app.with("src/a.mx", "a() = 1").with("test/t.mx", "t() = a() + geometry.SIDES\nt()");
    assertThat(Cli.run("run", app.root().resolve("test/t.mx")).out()).isEqualTo("5\n");
    assertThat(app.main("t()")).contains("t is not defined");
  }

  @Test
  void lieNeedsNoManifest(@TempDir Path folder) {
    new Tree(folder).with("a.mx", "using Lie\nvee(Lie.hat([1, 2, 3]))").with("b.mx", "vee(K) = 0");
    assertThat(Cli.run("run", "--json", folder.resolve("a.mx")).out()).isEqualTo("[1, 2, 3]\n");
  }

  @Test
  void anEditorsUnsavedTextIsIndexed() {
    SourceFile unsaved = new SourceFile("area.mx", "volume(r) = r^3");
    ProjectSources sources =
        new ProjectSources(
            path -> path.endsWith("geometry/src/area.mx") ? unsaved : SourceFile.read(path));
    SourceFile main =
        new SourceFile(app.root().resolve("src/main.mx").toString(), "geometry.volume(2)");
    MatexprProgram program = MatexprProgram.load(main, sources);
    assertThat(program.errors()).isEmpty();
    Binding geometry = program.resolution().globals().lookUp("geometry");
    assertThat(geometry.members()).extracting(b -> b.definition().file()).containsExactly(unsaved);
  }
}
