package dev.loopless.lang.matlab.resolve;

import dev.loopless.lang.matlab.syntax.ClassDefinition;
import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.lang.matlab.syntax.FunctionDefinition;
import dev.loopless.lang.matlab.syntax.Identifier;
import dev.loopless.lang.matlab.syntax.MatlabFile;
import dev.loopless.lang.matlab.syntax.MatlabSyntax;
import dev.loopless.lang.matlab.syntax.Step;
import dev.loopless.matexpr.Sources;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The meaning of every name that a MATLAB file leads to. Other files are read when a name is first
 * asked about, and one that is broken or missing is a {@link Binding} like any other.
 */
public final class MatlabNames {
  /** Expressions from outside any file, and the scope that they are evaluated in. */
  public record Expressions(List<Expression> list, Scope scope) {}

  private final Mentions mentions = new Mentions();
  private final LoadedFiles files;
  private final ProjectPath project;
  private final SearchPath path;
  private final Precedence precedence;
  private final Unit main;
  private final IdentityHashMap<Mention, Reference> functions = new IdentityHashMap<>();
  private boolean mainIsRead;

  /**
   * @param folders searched after the main file's own, and before the roots of its project
   * @param isBuiltin is also asked about dotted names, such as {@code coder.const}
   */
  public MatlabNames(
      SourceFile main, List<Path> folders, Sources sources, Predicate<String> isBuiltin) {
    Path place = Path.of(main.name());
    files = new LoadedFiles(this, mentions, sources);
    project = ProjectPath.around(place, sources);
    path =
        new SearchPath(
            place, Stream.concat(folders.stream(), project.roots().stream()).toList(), sources);
    precedence = new Precedence(path, files, isBuiltin);
    this.main = files.add(place, main);
  }

  public MatlabFile main() {
    return main.syntax();
  }

  /** The first function of the main file, unless that is a script or a class, or has errors. */
  public Optional<Routine> entry() {
    return main().isFunctionFile()
        ? Optional.of(files.routine(main, main().functions().get(0)))
        : Optional.empty();
  }

  /** The files read so far, the main one first, and then the manifests that gave the path. */
  public List<SourceFile> files() {
    return Stream.concat(files.read().stream(), project.manifests().stream()).toList();
  }

  /** What stops any call: a syntax error in the main file, or a fault of its project. */
  public List<Diagnostic> errors() {
    return Stream.concat(project.errors().stream(), main().errors().stream()).toList();
  }

  /**
   * Parses a list such as {@code zeros(3, 1), Model(2)}, whose names are looked for on the path.
   *
   * @throws DiagnosticException at a syntax error
   */
  public Expressions expressions(SourceFile text) {
    List<Expression> list = MatlabSyntax.parseList(text);
    Scope scope = outside(text);
    new ScopeReader(this, mentions).list(list, scope);
    return new Expressions(list, scope);
  }

  /** The scope of a caller in the first folder of the path. */
  private Scope outside(SourceFile text) {
    return new Scope(
        new Unit(
            path.folders(List.of()).get(0).resolve("caller"), MatlabFile.broken(text, List.of())),
        null,
        false);
  }

  /** The variable of an input, an output, or a name that is declared or assigned. */
  public Variable variable(Identifier name) {
    return mentions.of(name).scope().variable(name.text()).orElseThrow();
  }

  public Scope scope(Expression.Lambda lambda) {
    return Objects.requireNonNull(mentions.lambdas.get(lambda));
  }

  public Reference reference(Expression.Access access) {
    return reference(mentions.of(access.head()));
  }

  /** Never a variable. It is unknown unless the whole name is a function or a class. */
  public Reference reference(Expression.Handle handle) {
    return reference(mentions.of(handle.name().parts().get(0)));
  }

  public Reference reference(Mention mention) {
    String name = mention.head().text();
    Optional<Variable> variable =
        mention.kind() == Mention.Kind.FUNCTION ? Optional.empty() : mention.scope().variable(name);
    return variable.isPresent()
        ? new Reference(new Binding.Local(variable.get()), name, 0, false)
        : function(mention);
  }

  /** What a chain's head means while no variable of its name is defined. */
  public Reference hidden(Expression.Access access) {
    return function(mentions.of(access.head()));
  }

  private Reference function(Mention mention) {
    Reference known = functions.get(mention);
    if (known == null) {
      List<String> parts = mention.name().parts().stream().map(Identifier::text).toList();
      known = precedence.find(parts, files.unitOf(mention), mention.scope());
      known = mention.kind() == Mention.Kind.FUNCTION ? Precedence.whole(known, parts) : known;
      functions.put(mention, known);
    }
    return known;
  }

  /** A name that is given as text, as to {@code feval}. It means what a handle to it would. */
  public Reference lookup(String text, Scope from) {
    List<String> parts = List.of(text.split("\\.", -1));
    return Precedence.whole(precedence.find(parts, from.unit(), from), parts);
  }

  /** The same for a name that only the path and the built-ins can give. */
  Reference global(String text, Scope from) {
    List<String> parts = List.of(text.split("\\.", -1));
    return Precedence.whole(precedence.global(parts, from), parts);
  }

  /** A {@code classdef} by its full name. */
  public Optional<MatlabClass> classNamed(String name) {
    return global(name, outside(main().file())).binding() instanceof Binding.Constructor found
        ? Optional.of(found.matlabClass())
        : Optional.empty();
  }

  /**
   * A file in an {@code @} folder of a class that has no {@code classdef}, such as {@code double}.
   */
  public Optional<Binding> folderMethod(String className, String method) {
    List<String> parts = List.of(className.split("\\.", -1));
    int last = parts.size() - 1;
    return path.file(path.all(path.folders(parts.subList(0, last)), "@" + parts.get(last)), method)
        .map(file -> files.binding(file, outside(main().file())));
  }

  /** A method in a file beside a {@code classdef}, or in the private folder there. */
  Optional<Binding> methodBeside(Unit classdef, String method, Scope from) {
    return SearchPath.nameOf(classdef.folder()).startsWith("@")
        ? path.file(List.of(classdef.folder(), classdef.privateFolder()), method)
            .map(file -> files.binding(file, from))
        : Optional.empty();
  }

  /** The variables and the user's functions, classes and packages that a scope can name. */
  public Set<String> visibleNames(Scope from) {
    Set<String> visible = new TreeSet<>();
    for (Scope scope : from.outwards()) {
      scope.variables().forEach(variable -> visible.add(variable.name()));
      visible.addAll(scope.nested.keySet());
    }
    from.unit().localFunctions().forEach(function -> visible.add(function.name().text()));
    path.names(path.folders(List.of())).forEach(visible::add);
    path.names(List.of(from.unit().privateFolder())).forEach(visible::add);
    return visible;
  }

  /** The index that an {@code end} measures: the innermost that is not a function's arguments. */
  public Optional<Subscript> indexOf(Expression.End end) {
    return Stream.iterate(mentions.ends.get(end), Objects::nonNull, ScopeReader.Enclosing::outer)
        .map(ScopeReader.Enclosing::subscript)
        .filter(subscript -> !isCall(subscript))
        .findFirst();
  }

  private boolean isCall(Subscript subscript) {
    if (!(subscript.chain() instanceof Expression.Access access)) {
      return false;
    }
    Mention mention = mentions.of(access.head());
    Step first = access.steps().get(mention.name().parts().size() - 1);
    return first instanceof Step.Parentheses
        && first.span().equals(subscript.step().span())
        && mention.scope().variable(access.head().text()).isEmpty();
  }

  /** The class that the main file defines, if it does. */
  public Optional<MatlabClass> mainClass() {
    return Optional.ofNullable(main().classDefinition())
        .map(definition -> files.matlabClass(main, definition));
  }

  /** The main file's functions and methods, without the nested ones. */
  public List<Routine> mainRoutines() {
    Stream<FunctionDefinition> methods =
        mainClass().stream()
            .flatMap(each -> each.definition().methods().stream())
            .filter(ClassDefinition.Method::hasBody)
            .map(ClassDefinition.Method::definition);
    return Stream.concat(methods, main().functions().stream())
        .map(function -> files.routine(main, function))
        .toList();
  }

  /** Every name in the main file, whether a call reaches it or not, in source order. */
  public List<Mention> mainMentions() {
    if (!mainIsRead) {
      mainIsRead = true;
      mainRoutines();
      new ScopeReader(this, mentions).body(main().script(), new Scope(main, null, false));
    }
    return mentions.all.stream()
        .filter(
            mention ->
                mention.scope().unit().path().equals(main.path())
                    && mention.head().span().file().equals(main().file()))
        .sorted(Comparator.comparingInt(mention -> mention.head().span().start()))
        .toList();
  }

  /** Every {@code end} that is in an index of the main file, in source order. */
  List<Expression.End> mainEnds() {
    return mentions.ends.keySet().stream()
        .filter(end -> end.span().file().equals(main().file()))
        .sorted(Comparator.comparingInt(end -> end.span().start()))
        .toList();
  }
}
