package dev.loopless.lang.matlab.resolve;

import dev.loopless.matexpr.Sources;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.SourcePackage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What the project around a file adds to the path. MATLAB has one path for all code, so it holds
 * the roots of every dependency, the nearest first.
 */
record ProjectPath(List<Path> roots, List<SourceFile> manifests, List<Diagnostic> errors) {
  static ProjectPath around(Path file, Sources sources) {
    List<SourcePackage> packages = new ArrayList<>();
    try {
      sources.packageOf(file).ifPresent(packages::add);
    } catch (DiagnosticException e) {
      return new ProjectPath(List.of(), List.of(), e.diagnostics());
    }
    Set<SourcePackage> seen = new HashSet<>(packages);
    for (int next = 0; next < packages.size(); next++) {
      packages.get(next).dependencies().values().stream().filter(seen::add).forEach(packages::add);
    }
    return new ProjectPath(
        packages.stream().flatMap(each -> each.roots().stream()).toList(),
        packages.stream().map(SourcePackage::manifest).toList(),
        List.of());
  }
}
