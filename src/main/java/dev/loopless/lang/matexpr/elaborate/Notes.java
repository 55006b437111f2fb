package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.DiagnosticException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Adds to an error the places that explain it. */
final class Notes {
  private Notes() {}

  /** Points at where the shapes of those operands that are arguments come from. */
  static DiagnosticException onArguments(
      Elaborator in, DiagnosticException refusal, List<Tree> operands) {
    DiagnosticException explained = refusal;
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
        explained = explained.noted(declaration.span(), binding.name() + " is declared here");
      } else if (in.session.assumesScalar(binding)) {
        String advice =
            " is not declared, so the C function takes a scalar; declare it with input("
                + binding.name()
                + ", …)";
        explained = explained.noted(binding.definition(), binding.name() + advice);
      }
    }
    return explained;
  }
}
