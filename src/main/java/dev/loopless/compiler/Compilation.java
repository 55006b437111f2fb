package dev.loopless.compiler;

import dev.loopless.c.CFiles;
import dev.loopless.c.CRenderer;
import dev.loopless.c.Export;
import dev.loopless.matrix.Kernel;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import java.util.List;
import java.util.stream.Stream;

/**
 * What {@link Compiler} makes of a program.
 *
 * @param inputs the main file, then the other sources and the manifests that it needs
 */
public record Compilation(
    List<Function> functions, List<Diagnostic> warnings, List<SourceFile> inputs) {
  /**
   * One kernel.
   *
   * @param kernel as elaborated, before differentiation
   * @param export as lowered, under its C name
   * @param operations its arithmetic, in which a vector operation counts once
   */
  public record Function(Kernel kernel, Export export, long operations) {
    /** Its name in C. */
    public String name() {
      return export.kernel().name();
    }

    /** For example "predict: 612 operations". */
    public String summary() {
      return name() + ": " + operations + (operations == 1 ? " operation" : " operations");
    }
  }

  public Compilation withMoreWarnings(List<Diagnostic> more) {
    return new Compilation(
        functions, Stream.concat(warnings.stream(), more.stream()).toList(), inputs);
  }

  /** The texts of {@code STEM.h} and of the source file that includes it. */
  public CFiles cFiles(String stem) {
    return CRenderer.files(stem, functions.stream().map(Function::export).toList());
  }

  /** One C file that needs no header. */
  public String selfContained() {
    return CRenderer.selfContained(functions.stream().map(Function::export).toList());
  }
}
