package dev.loopless.matexpr;

import dev.loopless.matexpr.syntax.MatexprSyntax;
import dev.loopless.matexpr.syntax.Node;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Spelling;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Follows {@code include} and {@code using} from one file. */
final class Loader {
  /** The most times that files are included, counting repeats. */
  static final int MAX_INCLUDES = 1000;

  private static final List<String> PACKAGES = List.of("Matexpr", "LinearAlgebra", "StaticArrays");

  private final Sources sources;
  private final Map<Path, MatexprSyntax> parsed = new LinkedHashMap<>();
  private final Set<Path> open = new LinkedHashSet<>();
  private final List<Node> statements = new ArrayList<>();
  private final List<Diagnostic> errors = new ArrayList<>();
  private final List<Link> links = new ArrayList<>();
  private int includes;
  private boolean complete = true;

  Loader(Sources sources) {
    this.sources = sources;
  }

  List<SourceFile> files() {
    return parsed.values().stream().map(MatexprSyntax::file).toList();
  }

  List<Node> statements() {
    return List.copyOf(statements);
  }

  List<Link> links() {
    return List.copyOf(links);
  }

  List<Diagnostic> errors() {
    return errors;
  }

  /** Whether every file was read, so that a name which none defines is worth reporting. */
  boolean isComplete() {
    return complete;
  }

  void load(SourceFile file) {
    splice(Sources.identity(Path.of(file.name())), () -> file);
  }

  private SourceFile splice(Path identity, Supplier<SourceFile> file) {
    MatexprSyntax syntax = parsed.get(identity);
    if (syntax == null) {
      syntax = MatexprSyntax.parse(file.get());
      parsed.put(identity, syntax);
      errors.addAll(syntax.errors());
    }
    open.add(identity);
    for (Node statement : syntax.statements()) {
      if (statement instanceof Node.Include include) {
        include(include);
      } else if (statement instanceof Node.Using using) {
        using.packages().forEach(this::use);
      } else {
        statements.add(statement);
      }
    }
    open.remove(identity);
    return syntax.file();
  }

  private void include(Node.Include include) {
    try {
      Path path = Path.of(include.span().file().name()).resolveSibling(include.path());
      if (open.contains(Sources.identity(path))) {
        fail(include, "this include is a cycle: " + include.path() + " is already being read");
      } else if (++includes <= MAX_INCLUDES) {
        SourceFile file = splice(Sources.identity(path), () -> sources.read(path));
        links.add(new Link(include.span(), file, true));
      } else if (includes == MAX_INCLUDES + 1) {
        fail(include, "this is past the limit of " + MAX_INCLUDES + " includes");
      }
    } catch (InvalidPathException e) {
      fail(include, "this is not a file name: " + e.getReason());
    } catch (DiagnosticException e) {
      e.diagnostics().forEach(unreadable -> fail(include, unreadable.message()));
    }
  }

  private void fail(Node place, String message) {
    complete = false;
    errors.add(Diagnostic.error(place.span(), message));
  }

  private void use(Node.Name name) {
    if (!PACKAGES.contains(name.text())) {
      String message =
          "the package "
              + name.text()
              + " is not supported; there are "
              + String.join(", ", PACKAGES);
      errors.add(Spelling.suggest(Diagnostic.error(name.span(), message), name.text(), PACKAGES));
    }
  }
}
