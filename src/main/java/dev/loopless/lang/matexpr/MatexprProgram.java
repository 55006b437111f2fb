package dev.loopless.lang.matexpr;

import dev.loopless.front.api.Backend;
import dev.loopless.front.api.DiagnosticLog;
import dev.loopless.front.api.LoadedProgram;
import dev.loopless.front.api.editor.Link;
import dev.loopless.lang.matexpr.elaborate.Listener;
import dev.loopless.lang.matexpr.elaborate.TopLevel;
import dev.loopless.lang.matexpr.print.SimplifiedProgram;
import dev.loopless.lang.matexpr.print.TreeListing;
import dev.loopless.lang.matexpr.resolve.LexicalScope;
import dev.loopless.lang.matexpr.resolve.Resolution;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.matexpr.Sources;
import dev.loopless.matrix.KernelRunner;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.SourcePackage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A file with all that it includes and imports, parsed and resolved. It exists even if it has
 * errors.
 *
 * @param files the main file first, then every other that was read, needed or not
 * @param inputs the files on disk that it needs: the main one, other sources, and their manifests
 * @param steps what runs, in order
 * @param errors those of the files that it needs
 */
public record MatexprProgram(
    List<SourceFile> files,
    List<SourceFile> inputs,
    List<Step> steps,
    List<Link> links,
    Resolution resolution,
    List<Diagnostic> errors)
    implements LoadedProgram {

  /** A top-level statement, among the globals of the main file or of one that it needs. */
  public record Step(Tree statement, LexicalScope globals) {}

  public static MatexprProgram load(SourceFile file, Sources sources) {
    List<Diagnostic> errors = new ArrayList<>();
    SourcePackage home = null;
    try {
      home = sources.packageOf(Path.of(file.name())).orElse(null);
    } catch (DiagnosticException e) {
      errors.addAll(e.diagnostics());
    }
    boolean hasItsPackage = errors.isEmpty();
    Linkage linkage = Linkage.of(file, home, sources);
    Namespaces namespaces = linkage.namespaces;
    Resolution resolution = linkage.from(file);
    StepOrder schedule = new StepOrder(resolution);
    Set<SourceFile> inputs = new LinkedHashSet<>();
    for (Resolution.Part part : schedule.used()) {
      errors.addAll(part.unit().errors());
      if (hasItsPackage) {
        errors.addAll(part.errors());
      }
      inputs.addAll(part.unit().files());
      Optional.ofNullable(part.home().manifest()).ifPresent(inputs::add);
    }
    inputs.removeIf(namespaces::isShipped);
    return new MatexprProgram(
        resolution.parts().stream()
            .flatMap(part -> part.unit().files().stream())
            .distinct()
            .toList(),
        List.copyOf(inputs),
        List.copyOf(schedule.steps()),
        List.copyOf(namespaces.links()),
        resolution,
        List.copyOf(errors));
  }

  /** The main file's top-level statements in the order they run, with each include spliced in. */
  public List<Tree> statements() {
    return resolution.parts().get(0).unit().statements();
  }

  /** The main file's {@code using} lines. */
  public List<Tree.Using> usings() {
    return resolution.parts().get(0).unit().usings();
  }

  @Override
  public DiagnosticLog newLog() {
    return new DiagnosticLog(files, errors);
  }

  @Override
  public TopLevel elaborate(DType floatType, KernelRunner evaluator) {
    return new TopLevel(this, floatType, evaluator, Listener.NONE);
  }

  @Override
  public String syntaxText() {
    return TreeListing.tree(this);
  }

  @Override
  public String bindingsText() {
    return TreeListing.bindings(this);
  }

  @Override
  public String simplifiedText(Backend backend) {
    return SimplifiedProgram.of(this, backend);
  }
}
