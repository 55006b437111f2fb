package dev.loopless.compiler;

import dev.loopless.c.wrap.Wrapper;
import dev.loopless.front.api.EntryCall;
import dev.loopless.scalar.DType;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Target;
import java.util.List;

/**
 * The choices that shape generated code.
 *
 * @param floatType {@code F64} or {@code F32}
 * @param prefix put before each kernel's C name
 * @param maxOperations a kernel estimated to need more is refused
 * @param batch whether each kernel also gets a function for many instances
 * @param shared the names of the arguments that all instances of a batch share
 * @param wrappers the tools to write bindings for
 * @param call how a MATLAB function is called
 * @param floatTypeIsChosen false lets a program that has {@code single} arguments be {@code F32}
 */
public record Options(
    Target target,
    DType floatType,
    Layout layout,
    String prefix,
    long maxOperations,
    boolean batch,
    List<String> shared,
    List<Wrapper> wrappers,
    Optimization optimization,
    EntryCall call,
    boolean floatTypeIsChosen) {
  public static final Options DEFAULTS =
      new Options(Target.PORTABLE, DType.F64, Layout.COL, "", 1_000_000);

  /** For speed, without batches or wrappers. */
  public Options(Target target, DType floatType, Layout layout, String prefix, long maxOperations) {
    this(target, floatType, layout, prefix, maxOperations, false, List.of());
  }

  /** For speed, without wrappers. */
  public Options(
      Target target,
      DType floatType,
      Layout layout,
      String prefix,
      long maxOperations,
      boolean batch,
      List<String> shared) {
    this(
        target,
        floatType,
        layout,
        prefix,
        maxOperations,
        batch,
        shared,
        List.of(),
        Optimization.SPEED);
  }

  /** For a program that says itself how it is called. */
  public Options(
      Target target,
      DType floatType,
      Layout layout,
      String prefix,
      long maxOperations,
      boolean batch,
      List<String> shared,
      List<Wrapper> wrappers,
      Optimization optimization) {
    this(
        target,
        floatType,
        layout,
        prefix,
        maxOperations,
        batch,
        shared,
        wrappers,
        optimization,
        EntryCall.NONE,
        floatType != DType.F64);
  }

  /** Whether a text can stand at the start of a C name. */
  public static boolean isPrefix(String text) {
    return text.matches("([A-Za-z_][A-Za-z0-9_]*)?");
  }

  /** A GPU always runs a batch, and sharing arguments asks for one. */
  public boolean hasBatches() {
    return batch || target == Target.CUDA || !shared.isEmpty();
  }

  public Options withTarget(Target other) {
    return new Options(
        other,
        floatType,
        layout,
        prefix,
        maxOperations,
        batch,
        shared,
        wrappers,
        optimization,
        call,
        floatTypeIsChosen);
  }

  public Options withFloatType(DType other) {
    return new Options(
        target,
        other,
        layout,
        prefix,
        maxOperations,
        batch,
        shared,
        wrappers,
        optimization,
        call,
        true);
  }

  public Options withLayout(Layout other) {
    return new Options(
        target,
        floatType,
        other,
        prefix,
        maxOperations,
        batch,
        shared,
        wrappers,
        optimization,
        call,
        floatTypeIsChosen);
  }

  public Options withOptimization(Optimization other) {
    return new Options(
        target,
        floatType,
        layout,
        prefix,
        maxOperations,
        batch,
        shared,
        wrappers,
        other,
        call,
        floatTypeIsChosen);
  }

  public Options withCall(EntryCall other) {
    return new Options(
        target,
        floatType,
        layout,
        prefix,
        maxOperations,
        batch,
        shared,
        wrappers,
        optimization,
        other,
        floatTypeIsChosen);
  }

  Options withMaxOperations(long other) {
    return new Options(
        target,
        floatType,
        layout,
        prefix,
        other,
        batch,
        shared,
        wrappers,
        optimization,
        call,
        floatTypeIsChosen);
  }
}
