package dev.loopless.lang.matlab.kernel;

import dev.loopless.front.api.Backend;
import dev.loopless.front.api.DiagnosticLog;
import dev.loopless.front.api.Elaboration;
import dev.loopless.front.api.EntryCall;
import dev.loopless.front.api.LoadedProgram;
import dev.loopless.lang.matlab.builtin.MatlabBuiltins;
import dev.loopless.lang.matlab.elaborate.Interpretation;
import dev.loopless.lang.matlab.resolve.BindingListing;
import dev.loopless.lang.matlab.resolve.MatlabNames;
import dev.loopless.lang.matlab.syntax.SyntaxListing;
import dev.loopless.matexpr.Sources;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.KernelRunner;
import dev.loopless.matrix.print.MatexprPrinter;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import java.nio.file.Files;
import java.util.List;

/**
 * A MATLAB file, and how its first function is called. Other files are read as calls reach them.
 */
public final class MatlabProgram implements LoadedProgram {
  private final MatlabNames names;
  private final EntryCall call;
  private final Interpretation.Listener listener;

  public MatlabProgram(SourceFile file, Sources sources, EntryCall call) {
    this(file, sources, call, Interpretation.Listener.NONE);
  }

  /** The listener may hear the function several times; the last is what is compiled. */
  public MatlabProgram(
      SourceFile file, Sources sources, EntryCall call, Interpretation.Listener listener) {
    this.listener = listener;
    this.call = call;
    names = new MatlabNames(file, call.path(), sources, MatlabBuiltins.names()::contains);
  }

  public MatlabNames names() {
    return names;
  }

  EntryCall call() {
    return call;
  }

  /** Those that have been read so far. */
  @Override
  public List<SourceFile> inputs() {
    return names.files();
  }

  @Override
  public DiagnosticLog newLog() {
    DiagnosticLog log = new DiagnosticLog(names.files(), names.errors());
    call.path().stream()
        .filter(folder -> !Files.isDirectory(folder))
        .forEach(
            folder ->
                log.error(
                    Diagnostic.error(null, "--path names " + folder + ", which is not a folder")));
    return log;
  }

  @Override
  public Elaboration elaborate(DType floatType, KernelRunner evaluator) {
    return new MatlabPass(this, floatType, evaluator, listener);
  }

  /** The classes of the arguments choose the float type. */
  @Override
  public Elaboration elaborate(KernelRunner evaluator) {
    return new MatlabPass(this, null, evaluator, listener);
  }

  @Override
  public String syntaxText() {
    return SyntaxListing.of(names.main());
  }

  @Override
  public String bindingsText() {
    return BindingListing.of(names);
  }

  /** It is in Matexpr, in which the compiler prints every kernel. */
  @Override
  public String simplifiedText(Backend backend) {
    Elaboration pass = backend.start(this);
    List<Kernel> kernels = pass.kernels();
    pass.log().requireNoErrors();
    if (kernels.isEmpty()) {
      return "";
    }
    Kernel kernel = backend.simplified(kernels.get(0));
    backend.requireSlopes(kernel);
    return "# What the C of "
        + kernel.name()
        + " computes, in the notation of Matexpr.\n"
        + MatexprPrinter.print(kernel);
  }
}
