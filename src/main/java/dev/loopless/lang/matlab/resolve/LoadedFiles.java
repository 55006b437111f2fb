package dev.loopless.lang.matlab.resolve;

import dev.loopless.lang.matlab.syntax.ClassDefinition;
import dev.loopless.lang.matlab.syntax.FunctionDefinition;
import dev.loopless.lang.matlab.syntax.MatlabFile;
import dev.loopless.lang.matlab.syntax.MatlabSyntax;
import dev.loopless.matexpr.Sources;
import dev.loopless.source.Cancellation;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses each file, and reads each function and class, once and only when it is asked for. */
final class LoadedFiles {
  /** The built-in classes, which are written in MATLAB and kept among the resources. */
  static final Set<String> SHIPPED =
      Set.of("inputParser", "containers.Map", "dynamicprops", "matlab.mixin.Copyable");

  private final MatlabNames names;
  private final Mentions mentions;
  private final Sources sources;
  private final Map<Path, Unit> units = new LinkedHashMap<>();
  private final List<SourceFile> read = new ArrayList<>();
  private final IdentityHashMap<FunctionDefinition, Routine> routines = new IdentityHashMap<>();
  private final IdentityHashMap<Unit, MatlabClass> classes = new IdentityHashMap<>();
  private final Deque<Routine> unread = new ArrayDeque<>();
  private final Map<Scope, Map<Unit, Binding.Script>> scripts = new HashMap<>();
  private final Map<SourceFile, Unit> byFile = new HashMap<>();

  LoadedFiles(MatlabNames names, Mentions mentions, Sources sources) {
    this.names = names;
    this.mentions = mentions;
    this.sources = sources;
  }

  List<SourceFile> read() {
    return List.copyOf(read);
  }

  Unit add(Path path, SourceFile file) {
    Unit unit = new Unit(path, sources.parse(file, MatlabFile.class, MatlabSyntax::parse));
    read.add(file);
    units.put(Sources.identity(path), unit);
    byFile.put(unit.syntax().file(), unit);
    return unit;
  }

  /** The file whose local and private functions a name sees. In a script it is the script. */
  Unit unitOf(Mention mention) {
    return byFile.getOrDefault(mention.head().span().file(), mention.scope().unit());
  }

  private Unit unit(Path path) {
    try {
      Unit known = units.get(Sources.identity(path));
      return known != null ? known : add(path, sources.read(path));
    } catch (DiagnosticException unreadable) {
      return new Unit(
          path, MatlabFile.broken(new SourceFile(path.toString(), ""), unreadable.diagnostics()));
    }
  }

  /** One of the {@link #SHIPPED} classes. It is not among the files that were {@link #read()}. */
  Binding shipped(String name, Scope caller) {
    String file = "matlab/" + name.replaceAll("(\\w+)\\.", "+$1/") + ".m";
    Path path = Path.of("built-in", file);
    units.computeIfAbsent(
        Sources.identity(path),
        unused ->
            new Unit(
                path,
                MatlabSyntax.parse(
                    SourceFile.resource(LoadedFiles.class, "/dev/loopless/" + file))));
    return binding(path, caller);
  }

  /** What a file defines. A script gets a tree for each caller, whose variables its names are. */
  Binding binding(Path path, Scope caller) {
    Unit unit = unit(path);
    MatlabFile syntax = unit.syntax();
    if (!syntax.errors().isEmpty()) {
      return new Binding.Unreadable(syntax.errors());
    }
    if (syntax.classDefinition() != null) {
      return new Binding.Constructor(matlabClass(unit, syntax.classDefinition()));
    }
    if (syntax.isScript()) {
      return scripts
          .computeIfAbsent(caller, unused -> new IdentityHashMap<>())
          .computeIfAbsent(
              unit,
              unused ->
                  new Binding.Script(syntax.file(), MatlabSyntax.parse(syntax.file()).script()));
    }
    return new Binding.Function(routine(unit, syntax.functions().get(0)));
  }

  /** A function that is in no other. Reading it may ask for it again, so it is listed first. */
  Routine routine(Unit unit, FunctionDefinition definition) {
    Routine routine = routines.get(definition);
    if (routine == null) {
      routine = outline(unit.nameOf(definition), definition, unit, null);
      routines.put(definition, routine);
      unread.add(routine);
      readPending();
    }
    return routine;
  }

  /** A function may lead to thousands more, so they wait their turn and cost no stack. */
  private void readPending() {
    if (unread.size() == 1) {
      while (!unread.isEmpty()) {
        read(unread.element());
        unread.remove();
      }
    }
  }

  private static Routine outline(
      String name, FunctionDefinition definition, Unit unit, @Nullable Routine parent) {
    Scope scope = new Scope(unit, parent == null ? null : parent.scope(), false);
    Routine routine = new Routine(name, definition, scope, parent);
    for (FunctionDefinition nested : definition.nested()) {
      scope.nested.put(nested.name().text(), outline(nested.name().text(), nested, unit, routine));
    }
    return routine;
  }

  private void read(Routine routine) {
    Cancellation.check();
    new ScopeReader(names, mentions).function(routine.definition(), routine.scope());
    routine.nested().forEach(this::read);
  }

  MatlabClass matlabClass(Unit unit, ClassDefinition definition) {
    return classes.computeIfAbsent(
        unit,
        unused -> {
          Scope scope = new Scope(unit, null, false);
          ScopeReader reader = new ScopeReader(names, mentions);
          definition.superclasses().forEach(base -> reader.callee(base, scope));
          definition
              .properties()
              .forEach(property -> reader.declaration(property.declaration(), scope));
          definition.enumerators().forEach(member -> reader.list(member.arguments(), scope));
          return new MatlabClass(names, this, definition, scope);
        });
  }
}
