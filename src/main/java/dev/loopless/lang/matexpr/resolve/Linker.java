package dev.loopless.lang.matexpr.resolve;

import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Resolves a file together with its package and the packages that those files name. Every file of a
 * package declares its globals before any of them looks a name up, so their order does not matter.
 */
public final class Linker {
  private record Pending(SourceUnit unit, Namespace home, Resolver resolver, Imports imports) {}

  private final LexicalScope builtIns = new LexicalScope(null, null, null);
  private final Resolution resolution = new Resolution();
  private final Map<SourceUnit, LexicalScope> scopes = new HashMap<>();
  private final Map<Namespace, Index> indices = new HashMap<>();
  private final Map<List<Object>, Binding> packageNames = new HashMap<>();
  private final Map<Binding, Namespace> packages = new HashMap<>();
  private final Deque<Pending> pending = new ArrayDeque<>();

  private Linker(Collection<String> builtInNames) {
    builtInNames.forEach(name -> builtIns.bind(name, Binding.Kind.BUILT_IN, null));
  }

  /** The main file sees its package whether or not it is one of that package's sources. */
  public static Resolution resolve(SourceUnit main, Namespace home, Collection<String> builtIns) {
    Linker linker = new Linker(builtIns);
    linker.declare(main, home);
    linker.index(home);
    // An editor lists a dependency's names before any is used.
    home.packages().values().stream().filter(p -> p.manifest() != null).forEach(linker::index);
    while (!linker.pending.isEmpty()) {
      linker.resolve(linker.pending.remove());
    }
    return linker.resolution;
  }

  private LexicalScope declare(SourceUnit unit, Namespace home) {
    LexicalScope scope = scopes.get(unit);
    if (scope == null) {
      Imports imports = new Imports(this, unit, home, builtIns);
      scope = new LexicalScope(imports);
      scopes.put(unit, scope);
      pending.add(new Pending(unit, home, new Resolver(unit, scope, imports, resolution), imports));
    }
    return scope;
  }

  private void resolve(Pending next) {
    int before = resolution.errors().size();
    next.unit().usings().forEach(using -> next.imports().use(using, resolution));
    LexicalScope scope = next.resolver().resolve();
    List<Diagnostic> errors = resolution.errors();
    resolution.add(
        new Resolution.Part(
            next.unit(), next.home(), scope, List.copyOf(errors.subList(before, errors.size()))));
  }

  /** Reads a package, the first time that it is needed. */
  Index index(Namespace namespace) {
    Index index = indices.get(namespace);
    if (index == null) {
      index = new Index(namespace.units());
      indices.put(namespace, index);
      for (SourceUnit unit : namespace.units()) {
        index.add(unit, declare(unit, namespace));
      }
    }
    return index;
  }

  Index index(Binding packageName) {
    return index(Objects.requireNonNull(packages.get(packageName)));
  }

  /** The one binding of a name for a package. */
  Binding name(String name, Namespace namespace) {
    return packageNames.computeIfAbsent(
        List.of(name, namespace),
        unused -> {
          SourceFile manifest = namespace.manifest();
          Binding binding =
              Binding.ofPackage(
                  name,
                  builtIns,
                  manifest == null ? null : new Span(manifest, 0, 0),
                  () -> members(namespace));
          packages.put(binding, namespace);
          return binding;
        });
  }

  /** The {@code Base} of {@code Base.sin}. Each such package has all the built-ins. */
  Binding builtInPackage(String name) {
    return packageNames.computeIfAbsent(
        List.of(name), unused -> Binding.ofPackage(name, builtIns, null, List::of));
  }

  private List<Binding> members(Namespace namespace) {
    Index index = indices.get(namespace);
    return index == null ? List.of() : index.exported();
  }
}
