package dev.loopless.verify;

import java.util.Optional;

/**
 * How to verify.
 *
 * @param samples how many random inputs each kernel gets
 * @param compiler a command line that replaces the usual C compiler
 * @param launcher a command line that runs the programs which it builds
 */
public record Settings(
    int samples, long seed, Optional<String> compiler, Optional<String> launcher) {
  public static final int DEFAULT_SAMPLES = 42;
  public static final int MAX_SAMPLES = 10_000;
}
