package dev.loopless.classroom.suite;

import dev.loopless.front.api.CommandDriver;
import dev.loopless.front.api.Console;
import dev.loopless.front.api.Outcome;
import dev.loopless.front.api.RunOutput;
import dev.loopless.lang.uir.Uir;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.DiagnosticPrinter;
import dev.loopless.source.FileErrors;
import dev.loopless.source.SourceFile;
import dev.loopless.verify.Finished;
import dev.loopless.verify.ScratchFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.StringTokenizer;
import org.apache.commons.text.matcher.StringMatcherFactory;

/** The compiler under test. */
public sealed interface Candidate {
  /** The commands of the UIR contract. */
  enum Verb {
    RUN,
    SIMPLIFY,
    RENDER;

    String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  Finished invoke(Verb verb, Path file, ScratchFolder workspace, Duration limit);

  /** Loopless, in this process. Its own size limits bound its time. */
  record Builtin() implements Candidate {
    @Override
    public Finished invoke(Verb verb, Path file, ScratchFolder workspace, Duration limit) {
      StringWriter out = new StringWriter();
      StringWriter err = new StringWriter();
      Console console =
          new Console(new PrintWriter(out), new PrintWriter(err), DiagnosticPrinter.PLAIN);
      CommandDriver driver = Uir.LANGUAGE.driver(SourceFile.read(file));
      Outcome outcome =
          switch (verb) {
            case RUN -> driver.run(RunOutput.PLAIN, console);
            case SIMPLIFY -> driver.simplify(console);
            case RENDER -> driver.render(console);
          };
      return new Finished(
          Finished.Ending.EXITED, outcome.exitCode(), out.toString(), err.toString());
    }
  }

  /** A program that is started as {@code words… VERB FILE}. */
  record External(List<String> words) implements Candidate {
    /** Spaces part the words, except inside quotes. No shell is involved. */
    public static External of(String commandLine) {
      List<String> words =
          new StringTokenizer(commandLine)
              .setQuoteMatcher(StringMatcherFactory.INSTANCE.quoteMatcher())
              .getTokenList();
      if (words.isEmpty()) {
        throw new DiagnosticException(null, "--compiler needs a command");
      }
      return new External(List.copyOf(words));
    }

    /** It gets a copy under a neutral name, since a test's own name often gives the answer away. */
    @Override
    public Finished invoke(Verb verb, Path file, ScratchFolder workspace, Duration limit) {
      List<String> command = new ArrayList<>(words);
      command.add(verb.word());
      try {
        command.add(workspace.write("input.uir", Files.readAllBytes(file)).toString());
      } catch (IOException e) {
        throw FileErrors.cannot("read", file, e);
      }
      return workspace.run(command, limit);
    }
  }
}
