package dev.loopless.lang.matexpr;

import dev.loopless.front.api.editor.Link;
import dev.loopless.lang.matexpr.resolve.SourceUnit;
import dev.loopless.lang.matexpr.syntax.MatexprSyntax;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.matexpr.Sources;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Follows {@code include} from one file. */
final class Loader {
  /** The most times that files are included, counting repeats. */
  static final int MAX_INCLUDES = 1000;

  private final Sources sources;
  private final List<Link> links;
  private final Map<Path, MatexprSyntax> parsed = new LinkedHashMap<>();
  private final Set<Path> open = new LinkedHashSet<>();
  private final List<Tree> statements = new ArrayList<>();
  private final List<Tree.Using> usings = new ArrayList<>();
  private final List<Diagnostic> errors = new ArrayList<>();
  private int includes;
  private boolean complete = true;

  /** Each include that is followed is added to the links. */
  Loader(Sources sources, List<Link> links) {
    this.sources = sources;
    this.links = links;
  }

  SourceUnit load(SourceUnit.Place place, MatexprSyntax syntax) {
    splice(Sources.identity(Path.of(syntax.file().name())), () -> syntax);
    List<SourceFile> files = parsed.values().stream().map(MatexprSyntax::file).toList();
    return new SourceUnit(place, files, statements, usings, errors, complete);
  }

  private SourceFile splice(Path identity, Supplier<MatexprSyntax> parser) {
    MatexprSyntax syntax = parsed.get(identity);
    if (syntax == null) {
      syntax = parser.get();
      parsed.put(identity, syntax);
      errors.addAll(syntax.errors());
    }
    open.add(identity);
    for (Tree statement : syntax.statements()) {
      if (statement instanceof Tree.Include include) {
        include(include);
      } else if (statement instanceof Tree.Using using) {
        usings.add(using);
      } else {
        statements.add(statement);
      }
    }
    open.remove(identity);
    return syntax.file();
  }

  private void include(Tree.Include include) {
    try {
      Path path = Path.of(include.span().file().name()).resolveSibling(include.path());
      if (open.contains(Sources.identity(path))) {
        fail(include, "this include is a cycle: " + include.path() + " is already being read");
      } else if (++includes <= MAX_INCLUDES) {
        // A tree of its own: the names of a file that two others include mean something in each.
        SourceFile file =
            splice(Sources.identity(path), () -> MatexprSyntax.parse(sources.read(path)));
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

  private void fail(Tree place, String message) {
    complete = false;
    errors.add(Diagnostic.error(place.span(), message));
  }
}
