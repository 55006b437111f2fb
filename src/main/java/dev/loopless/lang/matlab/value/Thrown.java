package dev.loopless.lang.matlab.value;

import dev.loopless.front.flow.PathEnd;
import dev.loopless.source.Diagnostic;

/**
 * A MATLAB error that is sure to happen once the innermost {@code try}, or the kernel, is begun.
 */
public final class Thrown extends PathEnd {
  private static final long serialVersionUID = 1;

  public final String identifier;
  public final transient Diagnostic diagnostic;

  /** Whether the program asked for it, as by {@code error} or {@code assert}. */
  public final boolean isDeliberate;

  public Thrown(String identifier, Diagnostic diagnostic, boolean isDeliberate) {
    this.identifier = identifier;
    this.diagnostic = diagnostic;
    this.isDeliberate = isDeliberate;
  }
}
