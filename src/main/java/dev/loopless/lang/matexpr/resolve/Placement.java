package dev.loopless.lang.matexpr.resolve;

import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.Span;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Refuses statements that stand in a scope where they have no meaning. */
final class Placement {
  private Placement() {}

  static Optional<Diagnostic> check(Tree.Generator generator) {
    return error(
        generator.span(),
        returns(generator) ? "return inside a comprehension is not supported" : null);
  }

  static Optional<Diagnostic> check(Tree.Function function, LexicalScope scope) {
    String problem = null;
    if (returnsInSignature(function)) {
      problem = "return belongs in a function's body, not among its arguments or declarations";
    } else if (function.isKernel()
        && function.title().matches("\\p{Punct}+")
        && !function.title().contains("_")) {
      problem = "a kernel cannot be named by an operator";
    } else if (function.isKernel()) {
      problem =
          scope.span() != null
              ? "a @matexpr function stands at the top level of a file"
              : kernel(function);
    }
    return error(function.head(), problem);
  }

  static Optional<Diagnostic> check(Tree.TypeDefinition type, LexicalScope scope) {
    String problem = null;
    if (scope.span() != null) {
      problem = "a type is defined at the top level of a file";
    } else if (!type.hasKeywords()
        && type.layout().signature().keywords().stream().anyMatch(f -> f.defaultValue() != null)) {
      problem = "a field has a default only if @kwdef stands before its struct";
    }
    return error(type.name().span(), problem);
  }

  static Optional<Diagnostic> check(Tree.Modified modified, LexicalScope scope) {
    boolean local = scope.span() != null;
    return error(
        modified.span(),
        switch (modified.modifier()) {
          case CONST -> local ? "const is for globals; a local is assigned without it" : null;
          case LOCAL -> local ? null : "local is for use inside a function, let or loop";
          case GLOBAL ->
              scope.function() == null
                  ? null
                  : "global is not supported in a function, which keeps no state between calls";
        });
  }

  private static Optional<Diagnostic> error(Span place, @Nullable String problem) {
    return Optional.ofNullable(problem).map(message -> Diagnostic.error(place, message));
  }

  private static boolean returnsInSignature(Tree.Function function) {
    List<Tree> parts = function.children();
    return parts.subList(0, parts.size() - 1).stream().anyMatch(Placement::returns);
  }

  private static boolean returns(Tree node) {
    return node instanceof Tree.Return
        || (!(node instanceof Tree.Function)
            && node.children().stream().anyMatch(Placement::returns));
  }

  private static @Nullable String kernel(Tree.Function kernel) {
    Tree.Signature signature = kernel.signature();
    if (!signature.keywords().isEmpty()
        || signature.positional().stream().anyMatch(p -> p.defaultValue() != null)) {
      return "a kernel cannot have default or keyword arguments, because C has none";
    }
    return signature.positional().stream().allMatch(p -> p.target() instanceof Tree.Name)
        ? null
        : "each argument of a kernel is a plain name";
  }

  /** Refuses a second definition under one name, where it cannot be just another method. */
  static Optional<Diagnostic> checkMethod(Tree.Function function, Binding binding) {
    if (binding.methods().isEmpty()) {
      return Optional.empty();
    }
    Tree.Function first = binding.methods().get(0);
    String reason;
    if (first.isKernel() || function.isKernel()) {
      reason = "a kernel has one definition, because it becomes one C function";
    } else if (binding.kind() != Binding.Kind.GLOBAL) {
      // Julia defines all methods of a local function at once, whichever branch is taken.
      reason = "a local function has one definition; choose between values such as x -> …";
    } else {
      return Optional.empty();
    }
    return Optional.of(
        Diagnostic.error(function.head(), binding.name() + " is already defined: " + reason)
            .withNote(first.head(), "the first definition is here"));
  }
}
