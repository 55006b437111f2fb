package dev.loopless.lang.matexpr.resolve;

import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.SourceFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The functions and constants of one package, by name. */
final class Index {
  /** A global, and the file through which the package has it. */
  record Entry(Binding binding, SourceUnit unit) {
    boolean isPrivate() {
      return unit.place().privateFolder() != null;
    }
  }

  private final Map<String, List<Entry>> entries = new LinkedHashMap<>();
  private final Map<SourceUnit, LexicalScope> scopes = new LinkedHashMap<>();
  private final Set<SourceFile> sources = new HashSet<>();
  private final Set<List<Object>> definitions = new HashSet<>();

  Index(List<SourceUnit> units) {
    units.forEach(unit -> sources.add(unit.file()));
  }

  /** A file counts once: as itself if it is a source of the package, else where first included. */
  void add(SourceUnit unit, LexicalScope scope) {
    scopes.put(unit, scope);
    for (Tree.Name name : unit.shared()) {
      SourceFile file = name.span().file();
      if ((file.equals(unit.file()) || !sources.contains(file))
          && definitions.add(List.of(file, name.text()))) {
        Entry entry = new Entry(Objects.requireNonNull(scope.own(name.text())), unit);
        List<Entry> named = entries.computeIfAbsent(name.text(), unused -> new ArrayList<>());
        if (!named.contains(entry)) {
          named.add(entry);
        }
      }
    }
  }

  Set<String> names() {
    return entries.keySet();
  }

  List<Binding> find(String name, Predicate<Entry> wanted) {
    return entries.getOrDefault(name, List.of()).stream()
        .filter(wanted)
        .map(Entry::binding)
        .toList();
  }

  /** What a name means to any file of this package or another. More than one is an ambiguity. */
  List<Binding> exported(String name) {
    return find(name, entry -> !entry.isPrivate());
  }

  List<Binding> exported() {
    return names().stream().flatMap(name -> exported(name).stream()).toList();
  }

  /** A global of any of its files, even one that is not shared. */
  Optional<Binding> anyGlobal(String name) {
    return scopes.values().stream()
        .map(scope -> scope.own(name))
        .filter(Objects::nonNull)
        .findFirst();
  }

  /** The files whose definitions may not all be known. */
  List<SourceUnit> damaged() {
    return scopes.keySet().stream().filter(unit -> !unit.errors().isEmpty()).toList();
  }
}
