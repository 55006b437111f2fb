package dev.loopless.compiler;

import dev.loopless.scalar.DType;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Target;

/**
 * The choices that shape generated code.
 *
 * @param floatType {@code F64} or {@code F32}
 * @param prefix put before each kernel's C name
 * @param maxOperations a kernel estimated to need more is refused
 */
public record Options(
    Target target, DType floatType, Layout layout, String prefix, long maxOperations) {
  public static final Options DEFAULTS =
      new Options(Target.PORTABLE, DType.F64, Layout.COL, "", 1_000_000);

  public Options withTarget(Target other) {
    return new Options(other, floatType, layout, prefix, maxOperations);
  }

  public Options withFloatType(DType other) {
    return new Options(target, other, layout, prefix, maxOperations);
  }

  public Options withLayout(Layout other) {
    return new Options(target, floatType, other, prefix, maxOperations);
  }
}
