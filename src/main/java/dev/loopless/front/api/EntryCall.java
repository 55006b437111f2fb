package dev.loopless.front.api;

import dev.loopless.source.DiagnosticException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The call that makes a kernel of a function whose text does not say how it is called, as in
 * MATLAB.
 *
 * @param arguments examples, as expressions with commas between them
 * @param outputs how many are asked for; null for all that are named
 * @param path the folders to search after the file's own
 * @param fixed the places in the arguments whose values compile time knows, such as {@code
 *     model.parent}
 * @param jacobians each {@code OUT:IN}
 */
public record EntryCall(
    @Nullable String arguments,
    @Nullable Integer outputs,
    List<Path> path,
    List<String> fixed,
    List<String> jacobians) {
  /** Says nothing. */
  public static final EntryCall NONE = new EntryCall(null, null, List.of(), List.of(), List.of());

  /** Says only what the arguments are. */
  public static EntryCall of(String arguments) {
    return new EntryCall(arguments, null, List.of(), List.of(), List.of());
  }

  /** Takes from another call whatever this one does not say. */
  public EntryCall over(EntryCall base) {
    return new EntryCall(
        arguments == null ? base.arguments : arguments,
        outputs == null ? base.outputs : outputs,
        path.isEmpty() ? base.path : path,
        fixed.isEmpty() ? base.fixed : fixed,
        jacobians.isEmpty() ? base.jacobians : jacobians);
  }

  /** Refuses it, unless it says nothing, for a language that has no use for it. */
  public void requireNone(Language language) {
    if (!equals(NONE)) {
      throw new DiagnosticException(
          null,
          "--args, --nargout, --path, --fixed and --jacobian have no meaning in "
              + language.title());
    }
  }
}
