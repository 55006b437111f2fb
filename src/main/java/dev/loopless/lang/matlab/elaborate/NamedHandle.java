package dev.loopless.lang.matlab.elaborate;

import dev.loopless.front.value.Value;
import dev.loopless.lang.matlab.resolve.Binding;
import dev.loopless.lang.matlab.resolve.Reference;
import dev.loopless.lang.matlab.syntax.FunctionDefinition;
import dev.loopless.lang.matlab.value.FunctionHandle;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * {@code @name}.
 *
 * @param home for a nested function, the workspace that it shares
 */
record NamedHandle(Reference reference, @Nullable Workspace home)
    implements FunctionHandle, Value.Callable {
  static NamedHandle of(Reference reference, Workspace from) {
    return new NamedHandle(
        reference,
        reference.binding() instanceof Binding.Function function
            ? CallRunner.homeOf(function.routine(), from)
            : null);
  }

  private Optional<FunctionDefinition> definition() {
    return reference.binding() instanceof Binding.Function function
        ? Optional.of(function.routine().definition())
        : Optional.empty();
  }

  @Override
  public String spelling() {
    return reference.name();
  }

  @Override
  public int inputs() {
    return definition()
        .map(each -> (each.hasVarargin() ? -1 : 1) * each.inputs().size())
        .orElse(-1);
  }

  @Override
  public int outputs() {
    return definition()
        .map(each -> (each.hasVarargout() ? -1 : 1) * each.outputs().size())
        .orElse(-1);
  }

  @Override
  public boolean capturesNames() {
    return home != null;
  }

  @Override
  public String describe() {
    return FunctionHandle.super.describe();
  }
}
