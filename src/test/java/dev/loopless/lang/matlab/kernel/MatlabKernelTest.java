package dev.loopless.lang.matlab.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Cli;
import dev.loopless.testing.NativeProgram;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From a MATLAB function and its flags to results, headers and refusals. */
class MatlabKernelTest {
  static final Path FOLDER = Path.of("src/test/resources/dev/loopless/lang/matlab/kernel");

  @TempDir Path folder;

  /** A command on a function whose lines are parted by @@. */
  private Cli command(String command, String function, String... flags) throws IOException {
    return Cli.run(
        command,
        Files.writeString(folder.resolve("k.m"), "function " + function.replace("@@", "\n")),
        flags);
  }

  private static String[] flags(@Nullable String arguments, @Nullable String others) {
    return Stream.concat(
            Stream.ofNullable(arguments).map(list -> "--args=" + list),
            Stream.ofNullable(others).flatMap(words -> Stream.of(words.split(" ", -1))))
        .toArray(String[]::new);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      [a, b, c] = k(x) @@ a = x; b = x'; c = x * x'  ; | [1; 2] | | [1, 2] [[1, 2]] [[1, 2], [2, 4]]
      [s, t, e] = k(x) @@ s.c = {x > 0, x / 0}; t = 'a"'; e = []; | -1 | | {"c": [false, "-Inf"]} "a\\"" []
      y = k(x) @@ y = x + 1; | cat(3, [1 2], [3 4]) | | [[[2, 3]], [[4, 5]]]
      s = k(s) @@ s(2).m = s(1).m; | struct('m', {1, 2}) | | [{"m": 1}, {"m": 1}]
      y = k(x) @@ y = 2; if x > 0, y = true; end | 1 | | true
      e = k(P) @@ e = eig(triu(P) + triu(P, 1)'); | [2 0; 9 1] | | [1, 2]
      [y, z] = k(S, b) @@ R = chol(S); y = R \\ (R' \\ b); z = b' / R / R'; | [4 2; 2 2], [2; 4] | | [-1, 3] [[-1, 3]]
      y = k(S, b) @@ R = chol(S); y = R' \\ (R \\ b); | [4 2; 2 2], [2; 4] | | [-0.5, 4.5]
      y = k(x) @@ persistent s @@ if isempty(s), s = {@sin, @(t) 2 * t, x}; end @@ y = s{2}(s{3}); | 4 | | 8
      y = k(x) @@ y = x * 100; | int8(2) | | 127
      y = k(x) @@ y = x / 3; | single(1) | | 0.33333334
      varargout = k(varargin) @@ varargout = varargin(end:-1:1); | 1, 2 | --nargout=2 | 2 1
      y = k(m) @@ y = ones(m.l(2).n(1), 1); | struct('l', struct('n', {1, [2 5]})) | --fixed=m.l(2).n(1) | [1, 1]
      y = k(c) @@ y = ones(c{1}, c{2}); | {2, coder.Constant(1)} | --fixed=c{1} | [1, 1]
      y = k(o) @@ arguments @@ o.N = 1 @@ end @@ y = ones(o.N, 1); | N=2 | --fixed=o.N | [1, 1]
      y = k(o) @@ arguments @@ o.Count = 1 @@ end @@ y = ones(o.Count, 1); | 'co', 5, 'co', 2 | --fixed=o.Count | [1, 1]
      y = k(x, o) @@ arguments @@ x @@ o.x = 1 @@ end @@ y = o.x; | 'x', 'x', 3 | | 3
      y = k(a, b) @@ arguments (Repeating) @@ a @@ b @@ end @@ y = a{2} * b{1}; | 1, 2, 3, 4 | --jacobian=y:b{1} | 6 3
      y = k(n) @@ arguments @@ n (1,:) = 1:2 @@ end @@ y = n; | | | [[1, 2]]
      s = k(x, m) @@ s.y = m.g * x.^2; | [1 2 3], struct('g', 2) | --jacobian=s.y(2:3):x(1:2) --jacobian=s.y:m.g | {"y": [[2, 8, 18]]} [[0, 8], [0, 0]] [1, 4, 9]
      y = k(x) @@ y = x; while y < 9, y = y * x; end | 2 | --jacobian=y:x | 16 32
      y = k(x) @@ persistent p @@ if isempty(p), p = x; end @@ p = p * x; y = p; | 3 | --jacobian=y:x | 9 6
      """)
  void runs(String function, String arguments, @Nullable String others, String printed)
      throws IOException {
    Cli run =
        command("run", function, flags(arguments, others == null ? "--json" : others + " --json"));
    assertThat(run.err()).isEmpty();
    assertThat(String.join(" ", run.out().lines().toList())).isEqualTo(printed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      run | 1 | y = k(x) @@ y = x; assert(x > 0, 'too low'); | -1 | | too low
      run | 1 | y = k(x) @@ y = x(3); | [1 2] | | the index 3
      run | 1 | y = k(x) @@ if x > 0, y = 1; end | 0 | | does not assign its output y
      run | 2 | y = k(x) @@ assert(isscalar(x)); y = x; | | | run needs the values
      run | 2 | y = k(x) @@ y = x; | 1 | --trace-nan | --trace-nan is not for MATLAB
      render | 2 | y = k(x) @@ y = x; | | | nothing says what array of numbers x is
      run | 1 | y = k(a, b) @@ arguments (Repeating) @@ a @@ b @@ end @@ y = 1; | 1, 2, 3 | | in groups of 2
      render | 2 | y = k(x) @@ y = x; | [1 2 | | --args:1:
      render | 2 | y = k(x) @@ y = x; | 1 | --nargout=2 | from 0 to 1
      render | 2 | y = k(x) @@ y = 'a'; | 1 | | gives no numbers
      render | 2 | y = k(m) @@ y = ones(m{2}.n); | {0, struct('n', 2)} | | --fixed 'm{2}.n'
      render | 2 | y = k(size) @@ y = size; | 1 | --fixed=sise | did you mean
      render | 2 | y = k(x) @@ y = x; | [1 2] | --fixed=x(3) | the index 3
      render | 2 | y = k(x) @@ y = [1 2]; if x, y = 1; end | 1 | | run time decides whether it is
      run | 1 | y = k(x) @@ y = []; if x, y = [x 1]; end | 0 | | y is empty
      run | 1 | y = k(x) @@ y = x; if x < 0, y = typo; end | -1 | | typo is not defined
      render | 2 | y = k(x, show) @@ y = x; if show, plot(x); end | 1, 0 | | add --fixed show
      render | 2 | y = k(x) @@ y = 0; try, y = 1; assert(x > 0); y = 2; catch, end | 1 | | assign it in the catch
      render | 2 | y = k(A) @@ try, y = eig(A); catch, y = [0; 0]; end | eye(2) | | try is not supported
      render | 2 | y = k(x) @@ persistent f @@ if isempty(f), f = @() x; end @@ y = f(); | 1 | | that captures variables
      render | 2 | y = k(x) @@ if x, s.p = 1; s.q = 2; else, s.q = 3; s.p = 4; end @@ y = struct2cell(s); | 1 | | needs the order of the fields
      render | 2 | y = k(x) @@ switch '3', case num2str(x), y = 1; otherwise, y = 2; end | 1 | | text that depends on numbers
      render | 2 | y = k(x) @@ c = {1, 2}; y = plus(c{x > 0}); | [1 2] | | how many values this list has
      render | 2 | y = k(x) @@ s = 1; j = 1; while s(j) < x, j = j + 1; s(j) = j; end @@ y = sum(s); | 1 | | an array can grow only
      render | 2 | y = k(x) @@ global g @@ y = g * x; | 1 | | read before the call sets it
      render | 2 | y = k(t, j) @@ y = 0; if j > 0, y = 1 + k(t, t(j).up); end | struct('up', {0, 0}), 2 | | --fixed t.up
      render | 2 | y = k(x) @@ y = @sin; | 1 | | C cannot return y
      render | 2 | y = k(x) @@ y = x; | 1 | --jacobian=y | with a colon
      render | 2 | y = k(x) @@ y = x; | 1 | --jacobian=y:x --fixed=x | by what is fixed
      render | 2 | y = k(x) @@ y = double(x); | int8(1) | --jacobian=y:x | needs doubles or singles
      render | 2 | y = k(x) @@ persistent h @@ h = [h x]; y = h(1); | 1 | | give each its final size
      check | 2 | y = k(x) @@ persistent p @@ y = isempty(p) * x; p = 1; | 1 | --wrap=ceres | it has state
      """)
  void stops(
      String command,
      int exitCode,
      String function,
      @Nullable String arguments,
      @Nullable String others,
      String message)
      throws IOException {
    Cli run = command(command, function, flags(arguments, others));
    assertThat(run.err()).contains(message);
    assertThat(run.exitCode()).isEqualTo(exitCode);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      x = k(x, n) @@ assert(isa(x, 'single') && all(size(x) == [2, 1])); assert(isscalar(n)); assert(isa(n, 'uint8')); x = x * single(n); | | | void k(const float *x, int64_t n, float *x_) | false
      y = k(x, b) @@ arguments @@ x (1,3) @@ b (1,1) logical @@ end @@ y = b & x > 0; | | | void k(const double *x, bool b, bool *y) | false
      y = k(x, a, b) @@ y = x * (a * b + 1) * 0.1; | single(1), true, false | | (float x, bool a, bool b, float *y) | false
      y = k(x, t) @@ y = x * t; | single(1), 2 | | (double x, double t, double *y) | true
      y = k(x, t) @@ y = x * t; | single(1), 2 | --float=f32 | (float x, float t, float *y) | false
      s = k(s) @@ s.x = s.x + 1; | struct('x', single(1), 't', 2) | | double t; | true
      y = k(x) @@ y = single(double(x) ^ 2); | single(1) | | (double x, double *y) | true
      y = k(x) @@ y = x; | coder.typeof(single(0), [2 1]) | --float=f64 | (const double *x, double *y) | false
      y = k(x) @@ persistent n t @@ if isempty(n), n = 2; t = 'a'; end @@ y = x * ones(n); | 1 | | void k(double x, double *y) | false
      y = k(x) @@ persistent R @@ if isempty(R), R = [0 1; 1 0] * [2; 1]; end @@ y = x * ones(R(2), 1); | 1 | | void k(double x, double *y) | false
      y = k(state) @@ persistent a b @@ if isempty(a), a = [0 0]; b = 1; end @@ a(2) = b; b = state; y = a; | 1 | | void k(double state, k_state *state_, double *y) | false
      """)
  void declares(
      String function,
      @Nullable String arguments,
      @Nullable String others,
      String prototype,
      boolean warns)
      throws IOException {
    Cli rendered = command("render", function, flags(arguments, others));
    assertThat(rendered.out()).as(rendered.err()).contains(prototype);
    assertThat(rendered.err()).matches(warns ? "(?s).*k has single arguments.*--float f32.*" : "");
  }

  @Test
  void runSaysWhetherRunTimeChoseARowOrAColumn() throws IOException {
    String function = "y = k(x) @@ y = [0 0]; if x(1) > 0, y = x; end";
    Cli column = command("run", function, "--args=[1; 2]", "--json");
    assertThat(column.out().strip()).isEqualTo("[1, 2]");
    assertThat(column.err()).contains("C and MEX return a column");
    assertThat(command("run", function, "--args=[-1; 2]", "--json").out().strip())
        .isEqualTo("[[0, 0]]");
  }

  @ParameterizedTest
  @CsvSource({"x = 1;", "classdef k; end", "''"})
  void onlyAFunctionTakesArguments(String text) throws IOException {
    Cli run = Cli.run("render", Files.writeString(folder.resolve("k.m"), text), "--args=1");
    assertThat(run.err()).contains("k.m:1:1: error: only a file that starts with a function");
    assertThat(run.exitCode()).isEqualTo(2);
  }

  @Test
  void enumerationsComeOutAsNumbersOrNames() throws IOException {
    Cli run =
        command(
            "run",
            "[g, p] = k(g) @@ arguments @@ g Gear @@ end @@ g = [g, Gear.Low]; p = [Phase.Stop, Phase.Idle];",
            "--args=3",
            "--json",
            "--path=" + FOLDER.resolveSibling("octave/programs"));
    assertThat(run.out().lines()).as(run.err()).containsExactly("[[3, 1]]", "[\"Stop\", \"Idle\"]");
  }

  @Test
  void otherLanguagesRefuseTheFlags() {
    assertThat(Cli.run("run", "examples/kalman.mx", "--args=1").err())
        .contains("no meaning in Matexpr");
    assertThat(Cli.run("verify", "examples/uir/swap.uir", "--fixed=n").err())
        .contains("no meaning in UIR");
  }

  /** The numbers are Octave's. */
  @ParameterizedTest
  @CsvSource({"speed, portable", "size, native"})
  void eachCallerOwnsItsStateAndAFailureLeavesItAlone(String goal, String target) throws Exception {
    Path file = Files.copy(FOLDER.resolve("tracker.m"), folder.resolve("k.m"));
    assertThat(
            Cli.run(
                    "compile",
                    file,
                    "--args=[0; 0], 0",
                    "-o",
                    folder,
                    "--optimize",
                    goal,
                    "--target",
                    target)
                .err())
        .isEmpty();
    assertThat(folder.resolve("k.h"))
        .content()
        .contains("A lag with a delay line", "@param[in,out] state");
    String printed =
        new NativeProgram(folder)
            .printedBy(
                """
        k_state states[2];
        double y[2];
        int64_t count;
        k_init(&states[0]);
        k_init(&states[1]);
        for (int call = 0; call < 6; call++) {
          const double u[] = {call == 2 ? 3 : 0.5, call};
          int status = k(u, call == 3 ? -1 : 0.25, &states[call == 1], y, &count);
          printf("%d %g %g %d; ", status, y[0], y[1], (int)count);
        }
        """);
    assertThat(printed)
        .isEqualTo(
            "0 0 1.5 254; 0 3 1.5 254; 0 5 5.375 255; 1 5 5.375 255; 0 9.5 4.90625 255; 0 13.25 4.55469 255; ");
  }
}
