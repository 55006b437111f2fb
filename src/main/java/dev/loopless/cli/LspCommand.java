package dev.loopless.cli;

import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import dev.loopless.lsp.Server;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "lsp", description = "Serve an editor over standard input and output.")
final class LspCommand implements Subcommand {
  @Option(names = "--stdio", description = "Changes nothing. Many editors pass it.")
  boolean stdio;

  @Option(names = "--clientProcessId", hidden = true)
  long editorProcess;

  @Override
  public Outcome run(Console console) {
    return Server.serve(
        System.in,
        System.out,
        console.err(),
        task -> new Thread(null, task, "loopless lsp", Main.STACK_BYTES));
  }
}
