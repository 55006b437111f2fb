package dev.loopless.front.api;

import dev.loopless.source.SourceFile;
import dev.loopless.uir.UirFunction;
import java.util.List;

/**
 * A language with commands of its own. A program is one file, and no option of the compiler
 * applies.
 */
public non-sealed interface StandaloneLanguage extends Language {
  CommandDriver driver(SourceFile file);

  /** The kernels whose C {@code verify} tests, or a refusal that says why the file has no C. */
  List<UirFunction> kernelsToVerify(SourceFile file);
}
