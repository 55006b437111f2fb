package dev.loopless.lang.matlab.octave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Folders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds Jacobians to Octave's differences, and random statements to its results. */
@Tag("toolchain")
class OctaveTrialsTest {
  @TempDir Path folder;

  @Test
  void slopes() throws IOException, InterruptedException {
    List<OctaveCase> cases = Octave.read("slopes.txt");
    List<double @Nullable []> answers =
        Octave.answers(folder, cases.stream().map(OctaveCase::differenced).toList());
    Octave.requireNone(cases.size(), at -> cases.get(at).slopeDifferences(folder, answers.get(at)));
  }

  /** What is an error in Octave must be one here too. */
  @Test
  void randomIndexing() throws IOException, InterruptedException {
    RandomIndexing random = new RandomIndexing(new Random(Long.getLong("octave.seed", 1)));
    List<String> lines =
        Stream.generate(random::next).limit(Integer.getInteger("octave.count", 200)).toList();
    List<double @Nullable []> answers =
        Octave.answers(folder, lines.stream().map(OctaveCase::of).toList());
    assertThat(answers.stream().filter(Objects::nonNull).count()).isGreaterThan(lines.size() / 2);
    Octave.requireNone(
        lines.size(),
        at ->
            OctaveCase.of((answers.get(at) == null ? "refused: " : "") + lines.get(at))
                .differences(folder, answers.get(at)));
  }

  /** A call fails just if Octave's does. */
  @Test
  void randomPrograms() throws IOException, InterruptedException {
    RandomPrograms random = new RandomPrograms(new Random(Long.getLong("octave.seed", 1)));
    List<String> programs = new ArrayList<>();
    List<String> calls = new ArrayList<>();
    for (int at = 0; at < Integer.getInteger("octave.count", 40); at++) {
      programs.add(random.next("program" + at));
      Folders.write(folder, "program" + at + ".m", programs.get(at));
      calls.add("r = program%d(%s)".formatted(at, random.arguments()));
    }
    List<double @Nullable []> answers =
        Octave.answers(folder, calls.stream().map(OctaveCase::of).toList());
    assertThat(answers.stream().filter(Objects::nonNull).count()).isGreaterThan(calls.size() / 2);
    Octave.requireNone(
        calls.size(),
        at ->
            OctaveCase.of((answers.get(at) == null ? "refused: " : "") + calls.get(at))
                .differences(folder, answers.get(at))
                .stream()
                .map(how -> how + "\n" + programs.get(at))
                .toList());
  }

  /** The arguments are such that no condition is about to change. */
  @Test
  void slopesOfRandomPrograms() throws IOException, InterruptedException {
    RandomPrograms random = new RandomPrograms(new Random(Long.getLong("octave.seed", 1)));
    List<OctaveCase> cases = new ArrayList<>();
    for (int at = 0; at < Integer.getInteger("octave.count", 15); at++) {
      String name = "program" + at;
      Folders.write(folder, name + ".m", random.next(name));
      String call = "r = " + name + "(exp(p(1)), sin(p(2)), 2, log(p([3 1 4])'))";
      cases.add(new OctaveCase("", call, "clear " + name + "; " + call));
    }
    List<double @Nullable []> answers =
        Octave.answers(folder, cases.stream().map(OctaveCase::differenced).toList());
    assertThat(answers.stream().filter(Objects::nonNull).count()).isGreaterThan(cases.size() / 2);
    Octave.requireNone(
        cases.size(),
        at ->
            answers.get(at) == null
                ? List.of()
                : cases.get(at).slopeDifferences(folder, answers.get(at)));
  }

  @Test
  void randomStatements() throws IOException, InterruptedException {
    RandomStatements random = new RandomStatements(new Random(Long.getLong("octave.seed", 1)));
    List<OctaveCase> cases =
        Stream.generate(random::next)
            .limit(Integer.getInteger("octave.count", 200))
            .map(line -> OctaveCase.of("curable: " + line))
            .toList();
    List<double @Nullable []> answers = Octave.answers(folder, cases);
    assertThat(answers.stream().filter(Objects::nonNull).count()).isGreaterThan(cases.size() / 2);
    Octave.requireNone(
        cases.size(),
        at ->
            answers.get(at) == null
                ? List.of()
                : cases.get(at).differences(folder, answers.get(at)));
  }
}
