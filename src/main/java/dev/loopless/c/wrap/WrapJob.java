package dev.loopless.c.wrap;

import dev.loopless.abi.Member;
import dev.loopless.c.CFiles;
import dev.loopless.c.CRenderer;
import dev.loopless.c.Export;
import dev.loopless.c.StructTypes;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Target;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The kernels of one file, and all that the wrappers have made of them so far. */
public final class WrapJob {
  final String stem;
  final List<WrappedKernel> kernels;
  final Layout layout;
  final Variants variants;

  private final Map<String, String> files = new LinkedHashMap<>();
  private final List<Export> exports = new ArrayList<>();
  private final Map<String, String> linkNames = new LinkedHashMap<>();
  private final List<Diagnostic> warnings = new ArrayList<>();

  public WrapJob(String stem, List<WrappedKernel> kernels, Layout layout, Variants variants) {
    this.stem = stem;
    this.kernels = kernels;
    this.layout = layout;
    this.variants = variants;
    kernels.forEach(kernel -> exports.add(kernel.export()));
  }

  /** {@code STEM.c} and {@code STEM.h}, with what the wrappers need of them. */
  public CFiles cFiles() {
    return CRenderer.files(stem, exports, linkNames);
  }

  /** The text of each wrapper's file, by its path inside the output folder. */
  public Map<String, String> files() {
    return files;
  }

  public List<Diagnostic> warnings() {
    return warnings;
  }

  Target target() {
    return exports.get(0).kernel().target();
  }

  /** Adds a file of C or C++. */
  void addCode(String path, String text) {
    files.put(path, CRenderer.withBanner(text));
  }

  /** Adds a file whose comments start with {@code #}. */
  void addScript(String path, String text) {
    files.put(path, CRenderer.withScriptBanner(text));
  }

  /** Adds a function to {@code STEM.c} and {@code STEM.h}. */
  void addFunction(Export export) {
    exports.add(export);
  }

  /** Frees a kernel's name for the linker. C callers go on using it. */
  void linkAs(WrappedKernel kernel, String symbol) {
    linkNames.put(kernel.cName(), symbol);
  }

  void warn(Diagnostic warning) {
    warnings.add(warning);
  }

  /** Prints each kernel, or refuses with the errors of them all. */
  void forEachKernel(Consumer<WrappedKernel> printer) {
    List<Diagnostic> errors = new ArrayList<>();
    for (WrappedKernel kernel : kernels) {
      try {
        printer.accept(kernel);
      } catch (DiagnosticException e) {
        errors.addAll(e.diagnostics());
      }
    }
    if (!errors.isEmpty()) {
      throw new DiagnosticException(errors);
    }
  }

  /** Refuses the kernels whose C names, or those of their structs, match a regular expression. */
  void requireFreeNames(Wrapper wrapper, String taken) {
    forEachKernel(
        kernel -> {
          if (kernel.cName().matches(taken)) {
            throw new DiagnosticException(
                kernel
                    .refusal(wrapper, "the name " + kernel.cName() + " is not free there")
                    .withHelp("rename the kernel"));
          }
          // CasADi's file takes structs apart, so it never sees their names.
          for (Member.Struct struct : StructTypes.in(kernel.signature())) {
            if (wrapper != Wrapper.CASADI && struct.type().matches(taken)) {
              throw new DiagnosticException(
                  kernel
                      .refusal(
                          wrapper, "the name " + struct.type() + " of a struct is not free there")
                      .withNote(struct.definition(), "it is defined here"));
            }
          }
        });
  }

  /** A regular expression for the C name of any of the kernels. */
  String anyName() {
    return "(" + String.join("|", kernels.stream().map(WrappedKernel::cName).toList()) + ")";
  }
}
