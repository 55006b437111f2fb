package dev.loopless.compiler;

import dev.loopless.c.Export;
import dev.loopless.c.wrap.Variants;
import dev.loopless.c.wrap.WrapJob;
import dev.loopless.c.wrap.WrappedKernel;
import dev.loopless.c.wrap.Wrapper;
import dev.loopless.lower.Lowered;
import dev.loopless.matrix.Kernel;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Target;
import java.util.List;

/** The last stage: a compilation's files, with those of the wrappers that the options ask for. */
public record Wrapping(Options options) implements Variants {
  public WrapJob files(List<Compilation.Function> functions, String stem) {
    List<WrappedKernel> kernels =
        functions.stream()
            .map(function -> new WrappedKernel(function.kernel(), function.export()))
            .toList();
    WrapJob job = new WrapJob(stem, kernels, options.layout(), this);
    for (Wrapper wrapper : options.wrappers().stream().distinct().sorted().toList()) {
      if (options.target() == Target.CUDA) {
        throw new DiagnosticException(
            Diagnostic.error(null, "--wrap " + wrapper + " calls kernels on a processor, not a GPU")
                .withHelp("choose another --target"));
      }
      wrapper.print(job);
    }
    return job;
  }

  @Override
  public Kernel simplified(Kernel elaborated) {
    return new Stages(options).simplified(elaborated);
  }

  @Override
  public Kernel simplifiedIfSmall(Kernel elaborated, int parts) {
    long limit = options.maxOperations() / parts;
    return new Stages(options.withMaxOperations(limit)).simplified(elaborated);
  }

  @Override
  public Export lowered(Kernel simplified, String prefix, Layout layout) {
    Kernel renamed = simplified.withName(prefix + simplified.name());
    Lowered lowered = new Stages(options.withLayout(layout)).lowerSimplified(renamed);
    return new Export(lowered.kernel(), lowered.signature(), null);
  }
}
