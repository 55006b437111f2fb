package dev.loopless.c;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.c.name.CNames;
import dev.loopless.testing.Cli;
import dev.loopless.uir.Target;
import dev.loopless.verify.CCompiler;
import dev.loopless.verify.ScratchFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Generated C gets on with the system's headers, with other generated C, and with C99 and C++. */
class CleanCompileTest {
  private static final String POSIX =
      Stream.of(
              """
              aio arpa/inet cpio dirent dlfcn fcntl fmtmsg fnmatch ftw glob grp iconv langinfo libgen
              limits math monetary mqueue net/if netdb netinet/in netinet/tcp nl_types poll pthread pwd
              regex sched search semaphore signal spawn stdio stdlib strings sys/ipc sys/mman sys/msg
              sys/resource sys/select sys/sem sys/shm sys/socket sys/stat sys/statvfs sys/time sys/wait
              syslog tar termios time ulimit unistd utime utmpx wordexp\
              """
                  .split("\\s"))
          .map(name -> "#include <" + name + ".h>\n")
          .collect(Collectors.joining());

  /** The first has inputs that are loaded early, for an in-place call, and again where needed. */
  private static final String KERNELS =
      """
      @matexpr function stacked(x::SVector{6}, u::SVector{4}, Q)
          @declare begin
              input(Q, (4, 4), LowerTriangular(), Packed())
          end
          y = [(x * u') * Q'; Q]
          return y, jacobian(y, x)
      end
      @matexpr gate(x::SVector{9}, on::Bool) = ifelse.(x .> 0, sin.(x), x / 2), on && x[1] < x[2]
      """;

  private static final String ARRAYS =
      """
      dialect extended
      %flags = buffer 3 dtype=bool slot=0
      %x = buffer 3 dtype=f32 slot=1
      %old = load %flags
      %opposite = not %old
      %both = xor %old %opposite
      %picked = shuffle %both %opposite lanes=[2 1 0]
      %s = store %flags %picked
      %flags1 = after %flags %s
      %large = alloc 100000 dtype=f32
      %view = shrink %large 5 shape=[3]
      %zeros = load %view
      %t = store %x %zeros
      %x1 = after %x %t
      """;

  private final ScratchFolder workspace = new ScratchFolder();

  @AfterEach
  void removeFiles() {
    workspace.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"PORTABLE", "AVX2"})
  void silentAsC99(Target target) {
    silentAs("cc -std=c99", target);
  }

  @Tag("toolchain")
  @ParameterizedTest
  @CsvSource({
    "clang -std=c99, AVX512",
    "g++ -std=c++17 -x c++, PORTABLE",
    "g++ -std=c++17 -x c++, AVX512",
    "gcc-11 -std=c99, AVX2",
    "clang++ -std=c++17 -x c++, AVX2",
    "clang++ -std=c++17 -x c++ --target=aarch64-linux-gnu -nostdinc++, NEON"
  })
  void silentAs(String compiler, Target target) {
    assertThat(compile("k", KERNELS, "--target", target.name(), "--batch").err()).isEmpty();
    Cli rendered = Cli.run("render", workspace.write("arrays.uir", ARRAYS));
    assertThat(rendered.err()).isEmpty();
    CCompiler strict = CCompiler.of(compiler).with(Preamble.flags(target));
    assertThat(messages(strict, workspace.path("k.c"))).isEmpty();
    assertThat(messages(strict, workspace.write("arrays.c", rendered.out()))).isEmpty();
  }

  @Tag("toolchain")
  @Test
  void noArgumentClashesWithAPosixMacro() {
    Path includes = workspace.write("posix.c", POSIX);
    List<String> macros =
        Pattern.compile("#define ([A-Za-z]\\w*)")
            .matcher(printed(CCompiler.local().with("-E", "-dM", includes.toString())))
            .results()
            .map(match -> match.group(1))
            .toList();
    assertThat(macros).contains("B0", "st_atime", "S_ISDIR");
    assertThat(macros).allSatisfy(name -> assertThat(CNames.conflict(name)).isPresent());
    compile("k", "@matexpr f(B0, ECHO, st_atime) = B0 * ECHO + st_atime", "--batch");
    Path user = workspace.write("user.c", POSIX + "#include \"k.c\"\n");
    assertThat(messages(CCompiler.local(), user)).isEmpty();
  }

  @Tag("toolchain")
  @Test
  void noHeaderHidesOneThatTheSystemsHeadersLookFor() {
    Path includes = workspace.write("posix.c", POSIX + "#include <immintrin.h>\n");
    List<String> stems =
        Pattern.compile("/include/([\\w-]+)\\.h")
            .matcher(printed(CCompiler.local().with("-M", includes.toString())))
            .results()
            .map(match -> match.group(1))
            .toList();
    assertThat(stems).contains("features", "xmmintrin").allMatch(CNames::hidesHeader);
  }

  @Test
  void aFileNamedLikeASystemHeaderIsRefused() {
    assertThat(compile("Math", "@matexpr f(x) = x").err()).contains("Math.h would hide", "rename");
    assertThat(workspace.path("Math.h")).doesNotExist();
    assertThat(compile("intrinsics", "@matexpr f(x) = x").err()).isEmpty();
  }

  @Tag("toolchain")
  @ParameterizedTest
  @CsvSource({"portable, ''", "cuda, -Isrc/test/resources/dev/loopless/c/cuda"})
  void headersThatStartAlikeAreBothRead(String target, String flags) {
    for (String name : List.of("left", "right")) {
      compile(name, "@matexpr both(x) = 2x\n@matexpr " + name + "(x) = x", "--target", target);
    }
    String user =
        """
        #include "left.h"
        #include "right.h"
        void use(double *y) { left(1, y), right(1, y), both(1, y); }
        """;
    assertThat(messages(CCompiler.of("g++ " + flags), workspace.write("user.cpp", user))).isEmpty();
  }

  private Cli compile(String stem, String program, String... flags) {
    Path file = workspace.write(stem + ".mx", program);
    return Cli.run("compile", file, "-o", file.getParent(), flags);
  }

  private String messages(CCompiler compiler, Path source) {
    CCompiler checker = compiler.with(CCompiler.WARNINGS).with("-fsyntax-only", source.toString());
    return workspace.run(checker.command(), Duration.ofMinutes(1)).err();
  }

  private String printed(CCompiler compiler) {
    return workspace.run(compiler.command(), Duration.ofMinutes(1)).out();
  }
}
