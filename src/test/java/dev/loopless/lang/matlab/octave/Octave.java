package dev.loopless.lang.matlab.octave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.testing.Folders;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Asks Octave about many cases at once. */
final class Octave {
  private Octave() {}

  static List<OctaveCase> read(String file) {
    return OctaveCase.lines(OctaveCase.RESOURCES.resolve(file)).stream()
        .map(OctaveCase::of)
        .toList();
  }

  /** What one Octave process gives for each case, or null where it stops at an error. */
  static List<double @Nullable []> answers(Path folder, List<OctaveCase> cases)
      throws IOException, InterruptedException {
    StringBuilder script = new StringBuilder("warning('off', 'all');\n");
    for (int at = 0; at < cases.size(); at++) {
      script.append(
          cases.get(at).isRefused()
              ? "disp('answer error');\n"
              : cases.get(at).inOctave("case" + at)
                  + "try, flat = case%d(); assert(isreal(flat)); disp(['answer ', sprintf('%%.17g ', flat)]); catch, disp('answer error'); end\n"
                      .formatted(at));
    }
    Folders.write(folder, "cases.m", script.toString());
    Path resources = OctaveCase.RESOURCES.toAbsolutePath();
    Process octave =
        new ProcessBuilder(
                "octave-cli",
                "--norc",
                "--path",
                resources.toString(),
                "--path",
                resources.resolve("programs").toString(),
                "cases.m")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .start();
    List<String> output = octave.inputReader(StandardCharsets.UTF_8).lines().toList();
    octave.waitFor();
    List<double @Nullable []> answers =
        output.stream()
            .filter(line -> line.startsWith("answer "))
            .map(
                line ->
                    line.endsWith("error")
                        ? null
                        : OctaveCase.numbers(line.substring("answer ".length())))
            .toList();
    assertThat(answers)
        .as(() -> String.join("\n", output.subList(Math.max(0, output.size() - 12), output.size())))
        .hasSameSizeAs(cases);
    return answers;
  }

  static void requireNone(int count, IntFunction<List<String>> differences) {
    List<String> all =
        IntStream.range(0, count).mapToObj(differences).flatMap(List::stream).toList();
    assertThat(all.size()).as(() -> "\n" + String.join("\n", all) + "\n").isZero();
  }
}
