package dev.loopless.compiler;

import static java.util.Objects.requireNonNullElse;

import dev.loopless.c.wrap.Wrapper;
import dev.loopless.front.api.EntryCall;
import dev.loopless.scalar.DType;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Those {@link Options} that a command line or a manifest gives, as users name them. */
public record GivenOptions(
    @Nullable TargetName target,
    @Nullable FloatName floatType,
    @Nullable Layout layout,
    @Nullable String prefix,
    @Nullable Long maxOperations,
    @Nullable Boolean batch,
    @Nullable List<String> shared,
    @Nullable List<Wrapper> wrappers,
    @Nullable Optimization optimization,
    EntryCall call) {

  /** A target, or the best one for this machine. */
  public enum TargetName {
    PORTABLE,
    AVX2,
    AVX512,
    NEON,
    CUDA,
    NATIVE;

    Target resolved() {
      return this == NATIVE ? Host.best() : Target.valueOf(name());
    }
  }

  /** The float types. */
  public enum FloatName {
    F64,
    F32
  }

  /** The given options, with these choices in their place. */
  public Options over(Options base) {
    return new Options(
        target == null ? base.target() : target.resolved(),
        floatType == null ? base.floatType() : DType.valueOf(floatType.name()),
        requireNonNullElse(layout, base.layout()),
        requireNonNullElse(prefix, base.prefix()),
        requireNonNullElse(maxOperations, base.maxOperations()),
        requireNonNullElse(batch, base.batch()),
        shared == null ? base.shared() : shared.stream().map(String::strip).toList(),
        requireNonNullElse(wrappers, base.wrappers()),
        requireNonNullElse(optimization, base.optimization()),
        call.over(base.call()),
        floatType != null || base.floatTypeIsChosen());
  }
}
