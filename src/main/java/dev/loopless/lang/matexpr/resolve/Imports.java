package dev.loopless.lang.matexpr.resolve;

import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.Diagnostic;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that a file can use without defining them. In order, they come from the private folders
 * that it sees, its package, its {@code using} lines, the built-ins, and the names of packages. The
 * first of these that has a name decides, and having it twice is an ambiguity.
 */
final class Imports {
  /** Julia needs these to run a Matexpr file. Their names are built in. */
  private static final List<String> BUILT_IN =
      List.of("Matexpr", "Base", "LinearAlgebra", "StaticArrays");

  private final Linker linker;
  private final SourceUnit unit;
  private final Namespace home;
  private final LexicalScope builtIns;
  private final Map<String, Binding> packages = new LinkedHashMap<>();
  private final Map<String, Binding> aliases = new HashMap<>();
  private final Map<String, Set<Binding>> imported = new LinkedHashMap<>();

  Imports(Linker linker, SourceUnit unit, Namespace home, LexicalScope builtIns) {
    this.linker = linker;
    this.unit = unit;
    this.home = home;
    this.builtIns = builtIns;
    home.packages().forEach((name, namespace) -> packages.put(name, linker.name(name, namespace)));
  }

  void use(Tree.Using using, Resolution resolution) {
    for (Tree.Name name : using.packages()) {
      Binding named = packageNamed(name.text());
      if (using.alias() != null && named != null) {
        aliases.put(using.alias().text(), named);
      }
      Binding found = packages.get(name.text());
      if (found != null) {
        resolution.note(name, found, false);
        List<Binding> members = using.isImport() ? List.of() : linker.index(found).exported();
        if (!using.members().isEmpty()) {
          members =
              using.members().stream()
                  .flatMap(member -> member(found, member, resolution).stream())
                  .toList();
        }
        for (Binding member : members) {
          imported.computeIfAbsent(member.name(), unused -> new LinkedHashSet<>()).add(member);
        }
      } else if (!BUILT_IN.contains(name.text())) {
        List<String> known = Stream.concat(BUILT_IN.stream(), packages.keySet().stream()).toList();
        resolution.report(ImportErrors.unknownPackage(name, known));
      }
    }
  }

  /** The built-in that {@code import Base: name} has opened to new methods, if it has. */
  @Nullable Binding extensible(String name) {
    boolean isImported =
        unit.usings().stream()
            .filter(using -> using.isImport() && BUILT_IN.contains(using.packages().get(0).text()))
            .anyMatch(
                using -> using.members().stream().anyMatch(member -> member.text().equals(name)));
    return isImported ? builtIns.own(name) : null;
  }

  /** Resolves the {@code skew} of {@code geometry.skew}. */
  Optional<Binding> member(Binding packageName, Tree.Name name, Resolution resolution) {
    if (!packages.containsValue(packageName)) {
      Binding builtIn = builtIns.own(name.text());
      if (builtIn == null) {
        resolution.report(
            Diagnostic.error(
                name.span(), packageName.name() + "." + name.text() + " is not supported"));
      } else {
        resolution.note(name, builtIn, false);
      }
      return Optional.ofNullable(builtIn);
    }
    Index index = linker.index(packageName);
    List<Binding> found = index.exported(name.text());
    if (found.size() == 1) {
      resolution.note(name, found.get(0), false);
      return Optional.of(found.get(0));
    }
    resolution.report(
        found.isEmpty()
            ? ImportErrors.notAMember(name, packageName, index)
            : ImportErrors.ambiguous(name, found, Map.of()));
    return Optional.empty();
  }

  @Nullable Binding packageNamed(String name) {
    if (aliases.containsKey(name)) {
      return aliases.get(name);
    }
    return packages.containsKey(name) || !BUILT_IN.contains(name)
        ? packages.get(name)
        : linker.builtInPackage(name);
  }

  /** What a name means, or null if it means nothing or several things. */
  @Nullable Binding lookUp(String name) {
    List<Binding> candidates = candidates(name);
    return candidates.size() == 1 ? candidates.get(0) : null;
  }

  private List<Binding> candidates(String name) {
    Index own = linker.index(home);
    List<Binding> found =
        own.find(name, entry -> entry.isPrivate() && unit.place().sees(entry.unit().place()));
    if (found.isEmpty()) {
      found = own.exported(name);
    }
    if (found.isEmpty()) {
      found = List.copyOf(imported.getOrDefault(name, Set.of()));
    }
    Binding builtIn = builtIns.own(name);
    Binding last = builtIn == null ? packages.get(name) : builtIn;
    return found.isEmpty() && last != null ? List.of(last) : found;
  }

  List<Binding> visible() {
    List<String> names = new ArrayList<>(linker.index(home).names());
    names.addAll(imported.keySet());
    builtIns.visible().forEach(builtIn -> names.add(builtIn.name()));
    names.addAll(packages.keySet());
    return names.stream().distinct().flatMap(name -> Stream.ofNullable(lookUp(name))).toList();
  }

  /** Why a name means nothing here, if other files have to do with it. */
  Optional<Diagnostic> explain(Tree.Name name) {
    List<Binding> candidates = candidates(name.text());
    Map<String, List<Binding>> offers = new LinkedHashMap<>();
    packages.forEach((key, found) -> offers.put(key, linker.index(found).exported(name.text())));
    return candidates.size() > 1
        ? Optional.of(ImportErrors.ambiguous(name, candidates, offers))
        : ImportErrors.outOfReach(name, offers, linker.index(home));
  }

  /** Adds the files of the package that may define a name past an error of their own. */
  Diagnostic withDamagedFiles(Diagnostic undefined) {
    return ImportErrors.withDamagedFiles(undefined, linker.index(home), unit);
  }
}
