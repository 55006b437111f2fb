package dev.loopless.lang.matlab.resolve;

import dev.loopless.lang.matlab.syntax.FunctionDefinition;
import dev.loopless.lang.matlab.syntax.Identifier;
import dev.loopless.lang.matlab.syntax.Statement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** MATLAB's order of precedence, for a name that is no variable. */
final class Precedence {
  /** Keeps a long chain of fields from being tried at every length. */
  private static final int MOST_BUILTIN_DOTS = 4;

  private final SearchPath path;
  private final LoadedFiles files;
  private final Predicate<String> isBuiltin;

  Precedence(SearchPath path, LoadedFiles files, Predicate<String> isBuiltin) {
    this.path = path;
    this.files = files;
    this.isBuiltin = isBuiltin;
  }

  /** The parts are a name and the fields after it. */
  Reference find(List<String> parts, Unit unit, Scope scope) {
    String name = parts.get(0);
    List<Scope> scopes = scope.outwards();
    List<Statement.Import.Item> imports =
        scopes.stream().flatMap(each -> each.imports.stream()).toList();
    for (Statement.Import.Item item : imports) {
      if (!item.wildcard() && item.name().last().text().equals(name)) {
        return imported(item, parts, scope);
      }
    }
    for (Scope each : scopes) {
      Routine nested = each.nested.get(name);
      if (nested != null) {
        return new Reference(new Binding.Function(nested), name, 0, false);
      }
    }
    for (FunctionDefinition local : unit.localFunctions()) {
      if (local.name().text().equals(name)) {
        return new Reference(new Binding.Function(files.routine(unit, local)), name, 0, false);
      }
    }
    for (Statement.Import.Item item : imports) {
      Reference found = item.wildcard() ? imported(item, parts, scope) : null;
      if (found != null && !(found.binding() instanceof Binding.Unknown)) {
        return found;
      }
    }
    return path.file(List.of(unit.privateFolder()), name)
        .map(file -> new Reference(files.binding(file, scope), name, 0, false))
        .orElseGet(() -> global(parts, scope));
  }

  private Reference imported(Statement.Import.Item item, List<String> parts, Scope scope) {
    List<String> full =
        new ArrayList<>(item.name().parts().stream().map(Identifier::text).toList());
    int head = item.wildcard() ? full.size() : full.size() - 1;
    full.addAll(item.wildcard() ? parts : parts.subList(1, parts.size()));
    Reference found = global(full, scope);
    if (found.steps() < head) {
      found = whole(found, full.subList(0, head + 1));
    }
    return new Reference(found.binding(), found.name(), found.steps() - head, false);
  }

  /** The longest name that the path has, or else the table of built-ins. */
  Reference global(List<String> parts, Scope scope) {
    int packages = 0;
    while (packages + 1 < parts.size() && !path.folders(parts.subList(0, packages + 1)).isEmpty()) {
      packages++;
    }
    for (int steps = packages; steps >= 0; steps--) {
      Optional<Path> file =
          path.functionOrClass(path.folders(parts.subList(0, steps)), parts.get(steps));
      if (file.isPresent()) {
        return reference(files.binding(file.get(), scope), parts, steps);
      }
    }
    for (int steps = Math.min(parts.size() - 1, MOST_BUILTIN_DOTS); steps >= 0; steps--) {
      String name = String.join(".", parts.subList(0, steps + 1));
      if (isBuiltin.test(name)) {
        return reference(new Binding.Builtin(name), parts, steps);
      } else if (LoadedFiles.SHIPPED.contains(name)) {
        return reference(files.shipped(name, scope), parts, steps);
      }
    }
    return reference(new Binding.Unknown(), parts, packages);
  }

  private static Reference reference(Binding binding, List<String> parts, int steps) {
    return new Reference(binding, String.join(".", parts.subList(0, steps + 1)), steps, steps == 0);
  }

  /** For a name that must be used up: only a static method may follow what was found. */
  static Reference whole(Reference found, List<String> parts) {
    int last = parts.size() - 1;
    if (found.steps() == last) {
      return found;
    }
    Binding binding =
        found.binding() instanceof Binding.Unreadable ? found.binding() : new Binding.Unknown();
    if (found.steps() == last - 1 && found.binding() instanceof Binding.Constructor owner) {
      binding =
          owner
              .matlabClass()
              .method(parts.get(last))
              .filter(member -> member.attributes().has("Static"))
              .map(MatlabClass.Member::binding)
              .orElse(binding);
    }
    return reference(binding, parts, last);
  }
}
