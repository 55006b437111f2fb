package dev.loopless.cli;

import dev.loopless.front.api.EntryCall;
import dev.loopless.front.api.MatrixLanguage;
import dev.loopless.lang.Languages;
import dev.loopless.matexpr.Sources;
import dev.loopless.source.SourceFile;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/**
 * Loads an empty program on a second processor, while the first one parses the command line. The
 * first load in a process is slow, because it sets up the language's parser and its built-ins.
 */
final class Rehearsal {
  private final Semaphore over = new Semaphore(0);

  /** Guesses the language from the first argument that is named like a program. */
  void perform(String... arguments) {
    try {
      if (Runtime.getRuntime().availableProcessors() == 1) {
        return;
      }
      for (String argument : arguments) {
        Optional<MatrixLanguage> language = Languages.compiled(argument);
        if (language.isPresent()) {
          String name = "empty" + language.get().extensions().get(0);
          language.get().load(new SourceFile(name, ""), Sources.DISK, EntryCall.NONE);
          return;
        }
      }
    } finally {
      over.release();
    }
  }

  /** A command waits for it, because two threads that initialize the same classes can deadlock. */
  void await() {
    over.acquireUninterruptibly();
  }
}
