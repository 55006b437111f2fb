package dev.loopless.highlight;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import dev.loopless.highlight.export.Format;
import dev.loopless.highlight.token.Kind;
import dev.loopless.source.SourceFile;
import dev.loopless.verify.Finished;
import dev.loopless.verify.ScratchFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The real engines, each run by a script that lists what it calls every character. */
enum Engine {
  TEXTMATE(
      Format.TEXTMATE,
      Kind::textMateScopes,
      "textmate.js",
      "env",
      "NODE_PATH=" + Path.of("target/engines/node_modules").toAbsolutePath(),
      "node"),
  VIM(
      Format.VIM,
      Kind::vimGroup,
      "groups.vim",
      "vim",
      "-Nes",
      "-u",
      "NONE",
      "-i",
      "NONE",
      "-V1",
      "-S"),
  PYGMENTS(Format.PYGMENTS, Kind::pygmentsToken, "lex.py", "/usr/bin/python3", "-W", "error");

  final Format format;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Function<Kind, String> naming;

  private final String script;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> program;

  Engine(Format format, Function<Kind, String> naming, String script, String... program) {
    this.format = format;
    this.naming = naming;
    this.script = script;
    this.program = List.of(program);
  }

  /** For each sample, the kind of each code point other than a line end. */
  List<List<Kind>> colour(String definition, List<String> samples) throws IOException {
    try (ScratchFolder folder = new ScratchFolder()) {
      Path result = folder.write("result", "");
      List<String> command = new ArrayList<>(program);
      Stream.of(
              folder.write(script, SourceFile.resource(Engine.class, "engines/" + script).text()),
              folder.write("definition", definition),
              folder.write("samples", new Gson().toJson(samples)),
              result)
          .forEach(path -> command.add(path.toString()));
      Finished finished = folder.run(command, Duration.ofMinutes(2));
      assertThat(finished.exitCode())
          .as("%s says %s%s", this, finished.out(), finished.err())
          .isZero();
      return Stream.of(new Gson().fromJson(Files.readString(result), String[][].class))
          .map(names -> Stream.of(names).map(this::kind).toList())
          .toList();
    }
  }

  private Kind kind(String name) {
    return Stream.of(Kind.values())
        .filter(kind -> naming.apply(kind).equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError(this + " gave the unknown name " + name));
  }
}
