package dev.loopless.project;

import dev.loopless.testing.Cli;
import dev.loopless.testing.Folders;
import java.nio.file.Path;

/** A project on disk, to run commands in. */
record Tree(Path root) {
  static final String PACKAGE = "[package]\nname = \"app\"\n";

  /** A package whose entry point is src/main.mx, with a dependency in deps/NAME for each name. */
  static Tree app(Path root, String... dependencies) {
    Tree tree = new Tree(root);
    StringBuilder manifest = new StringBuilder(PACKAGE + "[dependencies]\n");
    for (String name : dependencies) {
      manifest.append("%s = { path = \"deps/%s\" }\n".formatted(name, name));
      tree.with(
          "deps/" + name + "/loopless.toml",
          "[package]\nname = \"%s\"\nversion = \"1.2.3\"\n".formatted(name));
    }
    return tree.with("loopless.toml", manifest + "[entrypoints.main]\npath = \"src/main.mx\"\n")
        .with("src/main.mx", "");
  }

  Tree with(String name, String text) {
    Folders.write(root, name, text);
    return this;
  }

  /** Runs a command on the project. Messages name files from its root. */
  Cli run(Object... arguments) {
    Cli cli = Cli.run(arguments, "--project", root);
    return new Cli(cli.exitCode(), cli.out(), cli.err().replace(root + "/", ""));
  }

  /** What a main file prints, on one line; or its messages, without the quoted source. */
  String main(String text) {
    Cli cli = with("src/main.mx", text).run("run", "--json", "main");
    return cli.exitCode() == 0 ? String.join(" ", cli.out().lines().toList()) : messages(cli);
  }

  static String messages(Cli cli) {
    return String.join("\n", cli.err().lines().filter(line -> !line.startsWith(" ")).toList());
  }
}
