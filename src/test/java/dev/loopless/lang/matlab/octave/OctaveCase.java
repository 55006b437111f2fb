package dev.loopless.lang.matlab.octave;

import dev.loopless.testing.Cli;
import dev.loopless.testing.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Statements that set {@code r} from the variables of {@code arguments.txt}. In a file each is a
 * line, which may start with {@code fixed:} if the variables must be known, {@code varying:} if
 * they must not be, {@code curable:} if we may ask for {@code --fixed}, or {@code refused:} if we
 * must refuse it or fail. After {@code ==>} comes what Octave runs instead, where it lacks a form
 * or is not MATLAB.
 */
record OctaveCase(String demand, String ours, String theirs) {
  static final Path RESOURCES = Path.of("src/test/resources/dev/loopless/lang/matlab/octave");

  /** Results are padded with zeros to this length, so that their size may depend on run time. */
  private static final int PADDED = 400;

  private static final List<String> ARGUMENTS = lines(RESOURCES.resolve("arguments.txt"));

  static List<String> lines(Path file) {
    try {
      return Files.readAllLines(file).stream()
          .filter(line -> !line.isBlank() && !line.startsWith("%"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static OctaveCase of(String line) {
    String demand =
        line.matches("(fixed|varying|curable|refused): .*")
            ? line.substring(0, line.indexOf(':'))
            : "";
    String[] sides = line.substring(demand.isEmpty() ? 0 : demand.length() + 2).split(" ==> ", -1);
    return new OctaveCase(demand, sides[0], sides[sides.length - 1]);
  }

  boolean isRefused() {
    return demand.equals("refused");
  }

  /** The assignments of the variables that some code names. */
  private static List<String> argumentsOf(String code) {
    return ARGUMENTS.stream()
        .filter(line -> Pattern.compile("\\b" + side(line, 0) + "\\b").matcher(code).find())
        .toList();
  }

  private static String side(String assignment, int which) {
    return assignment.split(" = ", 2)[which];
  }

  private static String joined(List<String> assignments, int which) {
    return assignments.stream().map(each -> side(each, which)).collect(Collectors.joining(", "));
  }

  /** A function without arguments, for Octave. */
  String inOctave(String name) {
    return "function flat = %s()\n%s;\n%s;\nflat = flattened(r);\nend\n"
        .formatted(name, String.join("; ", argumentsOf(theirs)), theirs);
  }

  private Cli run(Path folder, boolean isFixed, String ending, String... flags) {
    List<String> used = argumentsOf(ours);
    String text =
        "function flat = trial(%s)\n%s;\n%s;\n%s;\nend\n"
            .formatted(
                isFixed ? "" : joined(used, 0),
                isFixed ? String.join("; ", used) : "",
                ours,
                ending);
    return Cli.run(
        "run",
        Folders.write(folder, "trial.m", text),
        "--json",
        "--path",
        RESOURCES,
        "--path",
        RESOURCES.resolve("programs"),
        "--args=" + (isFixed ? "" : joined(used, 1)),
        flags);
  }

  /**
   * How our results differ from Octave's, with arguments of run time and with known ones. Null
   * stands for an error.
   */
  List<String> differences(Path folder, double @Nullable [] expected) {
    List<String> found = new ArrayList<>();
    for (boolean isFixed :
        demand.equals("fixed") || argumentsOf(ours).isEmpty()
            ? List.of(true)
            : demand.equals("varying") ? List.of(false) : List.of(false, true)) {
      Cli run = run(folder, isFixed, "flat = flattened(r); flat(" + PADDED + ") = 0");
      boolean isExcused =
          isRefused()
              ? run.exitCode() == 1 || run.exitCode() == 2
              : demand.equals("curable") && !isFixed && run.err().contains("add --fixed");
      if (!isExcused) {
        difference(run, 0, expected, ours.contains("single") ? 1e-6 : 1e-12)
            .ifPresent(
                how ->
                    found.add(
                        "%s\n    %s: %s".formatted(ours, isFixed ? "fixed" : "varying", how)));
      }
    }
    return found;
  }

  /** The case that gives the slopes of this one by {@code p}, from central differences. */
  OctaveCase differenced() {
    String at = "p = from; p(by) = p(by) + %s; " + theirs + "; %s = r(:); ";
    return new OctaveCase(
        "",
        ours,
        "from = p; slopes = []; for by = 1:numel(p), "
            + at.formatted("1e-6", "up")
            + at.formatted("-1e-6", "down")
            + "slopes = [slopes, (up - down) / 2e-6]; end; r = reshape(slopes', 1, [])");
  }

  List<String> slopeDifferences(Path folder, double @Nullable [] differenced) {
    Cli run = run(folder, false, "flat = r(:)", "--jacobian", "flat:p");
    // The first four numbers tell the class and the size.
    return difference(
            run,
            1,
            differenced == null ? null : Arrays.copyOfRange(differenced, 4, differenced.length),
            1e-6)
        .stream()
        .map(how -> ours + "\n    " + how)
        .toList();
  }

  /** The first place at which a line of our output is not what is expected. */
  private static Optional<String> difference(
      Cli run, int line, double @Nullable [] expected, double tolerance) {
    if (run.exitCode() != 0 || expected == null) {
      return Optional.of(
          run.exitCode() == 0
              ? "we give a result, but an error is due"
              : run.err().lines().findFirst().orElse(run.out()));
    }
    double[] given = numbers(run.out().lines().toList().get(line));
    int length = Math.max(given.length, expected.length);
    double[] found = Arrays.copyOf(given, length);
    double[] due = Arrays.copyOf(expected, length);
    return IntStream.range(0, length)
        .filter(
            at ->
                Double.compare(found[at], due[at]) != 0
                    && !(Double.isFinite(due[at])
                        && Math.abs(found[at] - due[at])
                            <= tolerance * Math.max(1, Math.abs(due[at]))))
        .mapToObj(
            at ->
                "number %d is %s, and not %s, after %s"
                    .formatted(
                        at + 1,
                        found[at],
                        due[at],
                        Arrays.toString(Arrays.copyOfRange(due, Math.max(0, at - 8), at))))
        .findFirst();
  }

  static double[] numbers(String text) {
    return Stream.of(text.split("[\\s,\\[\\]\"]+"))
        .filter(word -> !word.isEmpty())
        .mapToDouble(
            word ->
                word.equals("NA")
                    ? Double.NaN
                    : Double.parseDouble(word.replace("Inf", "Infinity")))
        .toArray();
  }
}
