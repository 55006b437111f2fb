package dev.loopless.cli;

import dev.loopless.front.api.Console;
import dev.loopless.front.api.Language;
import dev.loopless.front.api.Outcome;
import dev.loopless.highlight.Highlighter;
import dev.loopless.highlight.export.Format;
import dev.loopless.highlight.show.Display;
import dev.loopless.highlight.token.ScopeMap;
import dev.loopless.lang.Languages;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.OutputFiles;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "highlight",
    description = "Make syntax highlighting from an ANTLR grammar.",
    subcommands = {
      HighlightCommand.Export.class,
      HighlightCommand.Show.class,
      HighlightCommand.Explain.class
    })
final class HighlightCommand {
  @Command(name = "export", description = "Print a definition for an editor or for Pygments.")
  static final class Export implements Subcommand {
    @Option(
        names = "--format",
        required = true,
        paramLabel = "FORMAT",
        description = "textmate, vim or pygments.")
    Format format;

    @Mixin Flags flags;

    @Override
    public Outcome run(Console console) {
      Highlighter.Export export = flags.highlighter(null).export(format);
      console.report(export.warnings());
      return flags.deliver(export.text(), console);
    }
  }

  @Command(name = "show", description = "Print a file in colour.")
  static final class Show implements Subcommand {
    @Parameters(
        paramLabel = "FILE",
        description = "Its extension picks the language, unless an option does.")
    Path path;

    @Option(names = "--format", paramLabel = "FORMAT", description = "ansi (the default) or html.")
    Display display = Display.ANSI;

    @Mixin Flags flags;

    @Override
    public Outcome run(Console console) {
      SourceFile file = SourceFile.read(path);
      Highlighter highlighter = flags.highlighter(file);
      console.report(highlighter.warnings());
      return flags.deliver(display.show(file, highlighter.scan(file)), console);
    }
  }

  @Command(name = "explain", description = "List each rule's kind, and why it has it.")
  static final class Explain implements Subcommand {
    @Mixin Flags flags;

    @Override
    public Outcome run(Console console) {
      Highlighter highlighter = flags.highlighter(null);
      console.report(highlighter.warnings());
      return flags.deliver(highlighter.explain(), console);
    }
  }

  /** The options that all three commands take. */
  static final class Flags {
    @Option(
        names = "--language",
        paramLabel = "NAME",
        description = "One of ${COMPLETION-CANDIDATES}.",
        converter = LanguageIds.class,
        completionCandidates = LanguageIds.class)
    @Nullable Language language;

    @Option(
        names = "--grammar",
        paramLabel = "FILE.g4",
        description = "A combined, lexer or parser grammar.")
    @Nullable Path grammar;

    @Option(
        names = "--scopes",
        paramLabel = "FILE.toml",
        description = "The kinds of tokens, where the inferred ones will not do.")
    @Nullable Path scopes;

    @Option(
        names = {"-o", "--output"},
        paramLabel = "FILE",
        description = "Write a file instead of printing.")
    @Nullable Path output;

    Highlighter highlighter(@Nullable SourceFile shown) {
      ScopeMap given = scopes == null ? null : ScopeMap.read(SourceFile.read(scopes));
      if (grammar != null && language == null) {
        return new Highlighter(SourceFile.read(grammar), given == null ? ScopeMap.EMPTY : given);
      }
      Language own = language == null && shown != null ? Languages.of(shown) : language;
      if (own == null || grammar != null) {
        throw new DiagnosticException(null, "give either --language or --grammar");
      }
      return new Highlighter(own.grammar(), given == null ? own.scopes() : given);
    }

    Outcome deliver(String text, Console console) {
      if (output == null) {
        console.out().print(text);
      } else {
        OutputFiles.write(Map.of(output, text));
      }
      return Outcome.SUCCESS;
    }
  }
}
