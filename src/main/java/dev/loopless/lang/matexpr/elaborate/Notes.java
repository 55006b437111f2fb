package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds to an error the places that explain it. */
final class Notes {
  /** More notes than this would bury the error. */
  private static final int MAX_NOTES = 4;

  private Notes() {}

  /** Points at where the shapes of those operands that are arguments come from. */
  static DiagnosticException onArguments(
      Elaborator in, DiagnosticException refusal, List<Tree> operands) {
    DiagnosticException noted = refusal;
    Set<Binding> seen = new HashSet<>();
    for (Tree operand : operands) {
      Tree core =
          operand instanceof Tree.Call call && call.callee() instanceof Tree.Operator
              ? call.arguments().get(0)
              : operand;
      Binding binding = core instanceof Tree.Name name ? in.resolution.binding(name) : null;
      Tree.Function owner = binding == null ? null : binding.scope().function();
      if (binding == null
          || owner == null
          || binding.kind() != Binding.Kind.ARGUMENT
          || !seen.add(binding)) {
        continue;
      }
      Tree.Declaration declaration = ArgumentBinder.declarationOf(owner, binding.name());
      if (declaration != null) {
        noted = add(noted, declaration.span(), binding.name() + " is declared here");
      } else if (in.session.assumesScalar(binding)) {
        String advice =
            " is not declared, so the C function takes a scalar; declare it with input("
                + binding.name()
                + ", …)";
        noted = add(noted, binding.definition(), binding.name() + advice);
      }
    }
    return noted;
  }

  static DiagnosticException add(DiagnosticException refusal, @Nullable Span place, String text) {
    return new DiagnosticException(
        refusal.diagnostics().stream().map(error -> add(error, place, text)).toList());
  }

  private static Diagnostic add(Diagnostic error, @Nullable Span place, String text) {
    boolean isShown =
        Objects.equals(error.span(), place)
            || error.notes().stream().anyMatch(note -> Objects.equals(note.span(), place));
    return isShown || error.notes().size() >= MAX_NOTES ? error : error.withNote(place, text);
  }
}
