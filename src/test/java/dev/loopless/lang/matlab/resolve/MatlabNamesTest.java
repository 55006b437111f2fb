package dev.loopless.lang.matlab.resolve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.lang.matlab.syntax.Statement;
import dev.loopless.matexpr.Sources;
import dev.loopless.source.OutputFiles;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatlabNamesTest {
  private static final Set<String> BUILTINS = Set.of("eps", "min", "sin", "coder.const");

  @TempDir Path folder;

  private void write(String name, String text) {
    OutputFiles.write(Map.of(folder.resolve(name), text));
  }

  /** Each file gets an empty function. */
  private void functions(String... names) {
    Stream.of(names).forEach(name -> write(name, "function anyName\n"));
  }

  private MatlabNames load(String name, String text) {
    write(name, text);
    return new MatlabNames(
        SourceFile.read(folder.resolve(name)),
        List.of(folder.resolve("lib")),
        Sources.DISK,
        BUILTINS::contains);
  }

  private String where(Binding binding) {
    if (binding instanceof Binding.Function function) {
      Span name = function.routine().definition().name().span();
      return folder.relativize(Path.of(name.file().name())) + ":" + name.line();
    }
    return binding.getClass().getSimpleName();
  }

  /** Each statement of the first function that is only a call. */
  private List<String> calls(MatlabNames names) {
    return names.entry().orElseThrow().definition().body().stream()
        .flatMap(statement -> statement.children().stream())
        .map(call -> names.reference((Expression.Access) call))
        .map(
            found ->
                where(found.binding())
                    + " "
                    + found.steps()
                    + (found.methodsFirst() ? " or a method" : ""))
        .toList();
  }

  @Test
  void eachKindOfFunctionHidesThoseAfterIt() {
    functions(
        "+p/a.m",
        "+q/a.m",
        "+q/b.m",
        "+q/c.m",
        "+q/d.m",
        "private/d.m",
        "private/e.m",
        "e.m",
        "f.m",
        "lib/@f/f.m",
        "g.m",
        "lib/g.m",
        "lib/min.m");
    MatlabNames names =
        load(
            "main.m",
            """
        function main
        a, b, c, d, e, f, g, min, sin, G
        import p.a q.*
          function a, end
          function b, end
        end
        function b, end
        function c, end
        """);

    assertThat(calls(names))
        .containsExactly(
            "+p/a.m:1 0",
            "main.m:5 0",
            "main.m:8 0",
            "+q/d.m:1 0",
            "private/e.m:1 0",
            "lib/@f/f.m:1 0 or a method",
            "g.m:1 0 or a method",
            "lib/min.m:1 0 or a method",
            "Builtin 0 or a method",
            "Unknown 0 or a method");
  }

  @Test
  void packagesNestAndSpanThePath() {
    functions("+p/+q/a.m", "lib/+p/b.m", "+p/sin.m");
    write("+p/C.m", "classdef C\nmethods (Static)\nfunction make, end\nend\nend");
    MatlabNames names =
        load(
            "+p/main.m",
            "function main\np.q.a.x, p.b, p.C.make, make, q.a, p.none.x, coder.const(1), sin\nimport p.C.make p.q");

    assertThat(calls(names))
        .startsWith(
            "+p/+q/a.m:1 2",
            "lib/+p/b.m:1 1",
            "Constructor 1",
            "+p/C.m:3 0",
            "+p/+q/a.m:1 1",
            "Unknown 1",
            "Builtin 1",
            "Builtin 0 or a method");
    assertThat(where(names.lookup("p.C.make", names.entry().orElseThrow().scope()).binding()))
        .isEqualTo("+p/C.m:3");
    assertThat(where(names.lookup("../lib/+p/b", names.entry().orElseThrow().scope()).binding()))
        .isEqualTo("Unknown");
  }

  @Test
  void aFileIsReadOnlyWhenAskedAbout() {
    write("broken.m", "function broken\n1 +");
    MatlabNames names = load("main.m", "function main\nbroken(1)");
    names.entry();

    assertThat(names.files()).hasSize(1);
    assertThat(calls(names)).containsExactly("Unreadable 0 or a method");
    assertThat(names.files()).hasSize(2);
  }

  @Test
  void aVariableBelongsToTheOutermostFunctionThatMentionsIt() {
    Routine main =
        load(
                "main.m",
                """
        function main(x)
        persistent kept
        f = @(k) k + x + sin(later);
          function inner(x)
            later = x; own = 1; kept = 2;
          end
          function other, own = 2; end
        end
        """)
            .entry()
            .orElseThrow();

    assertThat(main.scope().variables())
        .extracting(Variable::name)
        .containsExactly("x", "kept", "f", "later");
    assertThat(main.nested())
        .extracting(nested -> nested.scope().variables().toString())
        .containsExactly("[x, own]", "[own]");
  }

  @Test
  void anAnonymousFunctionCapturesForThoseInsideIt() {
    MatlabNames names = load("main.m", "function main(a, b, c)\n@(b) @(d) a + b + d + eps");
    var outer =
        (Expression.Lambda)
            names.entry().orElseThrow().definition().body().get(0).children().get(0);

    assertThat(names.scope(outer).captures()).hasToString("[a]");
    assertThat(names.scope((Expression.Lambda) outer.body()).captures()).hasToString("[a, b]");
  }

  @Test
  void aVariableKnowsWhatItHides() {
    MatlabNames names = load("main.m", "function main\neps = eps");
    var read =
        (Expression.Access)
            names.entry().orElseThrow().definition().body().get(0).children().get(1);

    assertThat(names.reference(read).binding()).isInstanceOf(Binding.Local.class);
    assertThat(names.hidden(read).binding()).isEqualTo(new Binding.Builtin("eps"));
  }

  @Test
  void aScriptAssignsTheVariablesOfEachCaller() {
    write("constants.m", "g = 9.81; more");
    write("more.m", "h = g; constants");
    MatlabNames names = load("main.m", "function main\nconstants\nfunction other(g)\nconstants");

    assertThat(names.mainRoutines())
        .extracting(routine -> routine.scope().variables().toString())
        .containsExactly("[g, h]", "[g, h]");
    for (Routine routine : names.mainRoutines()) {
      var script = (Binding.Script) names.lookup("constants", routine.scope()).binding();
      assertThat(
              names
                  .variable(((Statement.Assign) script.statements().get(0)).target().head())
                  .owner())
          .isSameAs(routine.scope());
    }
  }

  @Test
  void methodsComeFromFoldersAndSuperclasses() {
    write("A.m", "classdef A < handle\nmethods\nfunction f(o), end\nfunction g(o), end\nend\nend");
    write("B.m", "classdef B < A\nend");
    write("@C/C.m", "classdef C < A\nmethods (Static)\nh(o)\nend\nend");
    functions("@C/g.m", "@C/h.m", "lib/@double/f.m");
    write("Loop.m", "classdef Loop < Loop\nend");
    MatlabNames names = load("D.m", "classdef D < B & C\nend");
    MatlabClass d = names.mainClass().orElseThrow();

    assertThat(d.lineage()).hasToString("[D, B, C, A]");
    assertThat(d.inherits("handle")).isTrue();
    assertThat(Stream.of("f", "g", "h").map(name -> where(d.method(name).orElseThrow().binding())))
        .containsExactly("A.m:3", "@C/g.m:1", "@C/h.m:1");
    assertThat(d.method("h").orElseThrow().attributes().has("Static")).isTrue();
    assertThat(names.folderMethod("double", "f")).isPresent();
    assertThat(names.classNamed("Loop").orElseThrow().lineage()).hasSize(1);
  }

  @Test
  void theListingTellsUsesOutputsAndEnds() {
    assertThat(
            BindingListing.of(
                load("main.m", "function main(c)\n[a, ~] = min(c{:});\na(1, min(end, 2)) = [];")))
        .isEqualTo(
            """
        1:15 c: local variable of 1:15
        2:2 a: local variable of 2:2, assign
        2:10 min: built-in, 2 outputs
        2:14 c: local variable of 1:15, expand
        3:1 a: local variable of 2:2, delete
        3:6 min: built-in, 1 output
        3:10 end: subscript 2 of 2 at 3:2
        """);
  }

  @Test
  void exampleArgumentsSeeOnlyThePath() {
    functions("lib/model.m");
    MatlabNames names = load("main.m", "function main\nfunction local");

    assertThat(names.expressions(new SourceFile("--args", "model, local")).list())
        .extracting(each -> where(names.reference((Expression.Access) each).binding()))
        .containsExactly("lib/model.m:1", "Unknown");
  }
}
