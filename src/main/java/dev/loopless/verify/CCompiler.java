package dev.loopless.verify;

import dev.loopless.c.Preamble;
import dev.loopless.uir.Target;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/**
 * A C compiler that takes gcc's flags.
 *
 * @param command the program and its flags
 * @param launcher what runs the programs that it builds, such as an emulator; usually empty
 */
public record CCompiler(List<String> command, List<String> launcher) {
  /** Under these, C computes the interpreter's bits. */
  public static final List<String> EXACT = List.of("-std=c11", "-ffp-contract=off");

  /** Generated code draws none of these warnings. */
  public static final List<String> WARNINGS =
      List.of("-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wdouble-promotion");

  /** Undefined behaviour stops the program. This needs no run-time library. */
  public static final List<String> TRAP_UNDEFINED =
      List.of("-fsanitize=undefined,float-cast-overflow", "-fsanitize-undefined-trap-on-error");

  /** Undefined behaviour, or an access outside an array, stops the program with a report. */
  public static final List<String> SANITIZERS =
      List.of("-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all");

  private static final Duration LIMIT = Duration.ofMinutes(10);

  /** The compiler that {@code $CC} names, else {@code cc}. */
  public static CCompiler local() {
    String named = System.getenv().getOrDefault("CC", "");
    return of(named.isBlank() ? "cc" : named);
  }

  /** A command line whose words are parted by spaces. */
  public static CCompiler of(String commandLine) {
    return new CCompiler(List.of(words(commandLine)), List.of());
  }

  public CCompiler with(String... flags) {
    return with(List.of(flags));
  }

  public CCompiler with(List<String> flags) {
    return new CCompiler(Stream.concat(command.stream(), flags.stream()).toList(), launcher);
  }

  /** With the flags that a target's code needs, and that make it give the interpreter's bits. */
  public CCompiler exactFor(Target target) {
    return with(EXACT).with(Preamble.flags(target));
  }

  /** With {@code -O2}, unless it has a level. A compiler that does not optimize fuses nothing. */
  CCompiler optimizing() {
    return command.stream().anyMatch(word -> word.startsWith("-O")) ? this : with("-O2");
  }

  public CCompiler launchedBy(String... words) {
    return new CCompiler(command, List.of(words));
  }

  /**
   * Builds a program, linked with libm.
   *
   * @return the command that runs it
   * @throws NativeFailure with the compiler's messages
   */
  public List<String> build(ScratchFolder workspace, List<Path> sources) {
    String program = workspace.path("program").toString();
    with(sources.stream().map(Path::toString).toList())
        .with("-o", program, "-lm")
        .invoke(workspace);
    return Stream.concat(launcher.stream(), Stream.of(program)).toList();
  }

  /**
   * Compiles one file without linking it.
   *
   * @return the object file
   * @throws NativeFailure with the compiler's messages
   */
  public Path compile(ScratchFolder workspace, Path source) {
    Path object = workspace.path(source.getFileName() + ".o");
    with("-c", source.toString(), "-o", object.toString()).invoke(workspace);
    return object;
  }

  private void invoke(ScratchFolder workspace) {
    Finished built = workspace.run(command, LIMIT);
    if (!built.succeeded()) {
      throw new NativeFailure(command.get(0) + " " + built.failure());
    }
  }

  static String[] words(String commandLine) {
    return commandLine.isBlank() ? new String[0] : commandLine.strip().split("\\s+", -1);
  }
}
