package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.source.Diagnostic;

/**
 * An {@code @assert} was false, or a kernel failed on its arguments. The program is valid, so this
 * is no refusal.
 */
final class AssertionFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient Diagnostic diagnostic;

  AssertionFailure(Diagnostic diagnostic) {
    super(null, null, false, false);
    this.diagnostic = diagnostic;
  }

  Diagnostic diagnostic() {
    return diagnostic;
  }
}
