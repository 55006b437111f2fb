package dev.loopless.lang.matexpr.resolve;

import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What every name of a program means: the one answer that the compiler and editors share. */
public final class Resolution {
  /** A name in the source, which either gives its binding a value or reads it. */
  public record Occurrence(Tree.Name name, Binding binding, boolean defines) {}

  /** One file with what it includes: its package, its globals, and the names that it got wrong. */
  public record Part(
      SourceUnit unit, Namespace home, LexicalScope scope, List<Diagnostic> errors) {}

  private final List<Part> parts;
  private final IdentityHashMap<Tree.Name, Binding> bindings;
  private final IdentityHashMap<Tree, LexicalScope> opened;
  private final List<LexicalScope> scopes;
  private final List<Occurrence> occurrences;
  private final List<Diagnostic> errors;

  Resolution() {
    parts = new ArrayList<>();
    bindings = new IdentityHashMap<>();
    opened = new IdentityHashMap<>();
    scopes = new ArrayList<>();
    occurrences = new ArrayList<>();
    errors = new ArrayList<>();
  }

  private Resolution(Resolution shared, List<Part> parts) {
    this.parts = parts;
    bindings = shared.bindings;
    opened = shared.opened;
    scopes = shared.scopes;
    occurrences = shared.occurrences;
    errors = shared.errors;
  }

  /** The same answers, with the parts in another order and so another main file. */
  public Resolution reordered(List<Part> order) {
    return new Resolution(this, order);
  }

  /** The main file first, then the others of every package that was read. */
  public List<Part> parts() {
    return Collections.unmodifiableList(parts);
  }

  /** The globals of the main file. */
  public LexicalScope globals() {
    return parts.get(0).scope();
  }

  /** A name's binding, or null if it is {@code _} or was reported as undefined. */
  public @Nullable Binding binding(Tree.Name name) {
    return bindings.get(name);
  }

  /**
   * The scope that a function, {@code let} or {@code for} opens. Each clause of a generator opens
   * one too, which is found by the clause's first target.
   */
  public LexicalScope scopeOf(Tree opener) {
    return Objects.requireNonNull(opened.get(opener));
  }

  /** The innermost scope around an offset in a file. */
  public LexicalScope scopeAt(SourceFile file, int offset) {
    LexicalScope innermost =
        parts.stream()
            .filter(part -> part.unit().files().contains(file))
            .map(Part::scope)
            .findFirst()
            .orElse(globals());
    for (LexicalScope scope : scopes) {
      Span span = Objects.requireNonNull(scope.span());
      if (span.file().equals(file) && span.start() <= offset && offset <= span.end()) {
        innermost = scope;
      }
    }
    return innermost;
  }

  public List<Occurrence> occurrences() {
    return Collections.unmodifiableList(occurrences);
  }

  public List<Diagnostic> errors() {
    return Collections.unmodifiableList(errors);
  }

  void add(Part part) {
    parts.add(part);
  }

  void note(Tree.Name name, Binding binding, boolean defines) {
    bindings.put(name, binding);
    occurrences.add(new Occurrence(name, binding, defines));
  }

  LexicalScope open(Tree opener, LexicalScope scope) {
    opened.put(opener, scope);
    scopes.add(scope);
    return scope;
  }

  void report(Diagnostic error) {
    errors.add(error);
  }
}
