package dev.loopless.compiler;

import dev.loopless.c.Export;
import dev.loopless.c.StatusCodes;
import dev.loopless.c.name.CNames;
import dev.loopless.front.api.CommandDriver;
import dev.loopless.front.api.DiagnosticLog;
import dev.loopless.front.api.Elaboration;
import dev.loopless.front.api.Language;
import dev.loopless.front.api.LoadedProgram;
import dev.loopless.front.api.MatrixLanguage;
import dev.loopless.front.api.StandaloneLanguage;
import dev.loopless.lang.Languages;
import dev.loopless.lower.Lowered;
import dev.loopless.matexpr.Sources;
import dev.loopless.matrix.Kernel;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Compiles a program to C from Java.
 *
 * <pre>{@code
 * Compiler compiler = new Compiler(Options.DEFAULTS.withTarget(Target.AVX2));
 * CFiles c = compiler.compile(SourceFile.read(Path.of("ekf.mx"))).cFiles("ekf");
 * }</pre>
 *
 * <p>A program with errors is refused by a {@link DiagnosticException} that holds all of them.
 * Nothing is printed or written. Deeply nested programs need a thread with a large stack.
 *
 * @param sources where included files and packages are found
 */
public record Compiler(Options options, Sources sources) {
  /**
   * A kernel with more operations than this gets a warning, since C compilers slow down sharply.
   */
  private static final long MANY_OPERATIONS = 20_000;

  public Compiler(Options options) {
    this(options, Sources.DISK);
  }

  public Compilation compile(SourceFile file) {
    LoadedProgram program = load(file);
    Elaboration pass = new Stages(options).start(program);
    List<Compilation.Function> functions = functions(pass.kernels(), pass.log());
    return new Compilation(functions, pass.log().warnings(), program.inputs());
  }

  /** A file's kernels as they are elaborated, before differentiation. */
  public List<Kernel> elaborate(SourceFile file) {
    Elaboration pass = start(file);
    List<Kernel> kernels = pass.kernels();
    pass.log().requireNoErrors();
    return kernels;
  }

  /** The commands on a file in any language. */
  public CommandDriver driver(SourceFile file) {
    Language language = Languages.of(file);
    if (language instanceof StandaloneLanguage standalone) {
      options.call().requireNone(language);
      return standalone.driver(file);
    }
    return new MatrixDriver((MatrixLanguage) language, file, this);
  }

  /** A text from Java may have any name, and is then taken to be in the first language. */
  public LoadedProgram load(SourceFile file) {
    return Languages.compiled(file.name())
        .orElse(Languages.COMPILED.get(0))
        .load(file, sources, options.call());
  }

  Elaboration start(SourceFile file) {
    return new Stages(options).start(load(file));
  }

  /** Lowers a file's kernels, or refuses with every error of theirs and of the log. */
  List<Compilation.Function> functions(List<Kernel> kernels, DiagnosticLog log) {
    if (!Options.isPrefix(options.prefix())) {
      throw new DiagnosticException(
          null, "the prefix '" + options.prefix() + "' cannot start a C name");
    }
    Map<String, Kernel> taken = new HashMap<>();
    List<Compilation.Function> functions = new ArrayList<>();
    for (Kernel kernel : kernels) {
      log.attempt(() -> function(kernel, taken, log)).ifPresent(functions::add);
    }
    log.requireNoErrors();
    Batches.check(kernels, options);
    TypeNames.check(functions);
    return functions;
  }

  private Compilation.Function function(
      Kernel kernel, Map<String, Kernel> taken, DiagnosticLog log) {
    Stages stages = new Stages(options);
    Lowered lowered = stages.lowered(kernel);
    claim(lowered.kernel().name(), kernel, taken);
    if (kernel.status() != null) {
      claim(StatusCodes.messageFunction(lowered.kernel().name()), kernel, taken);
    }
    long operations = lowered.writtenOperations();
    if (operations > MANY_OPERATIONS) {
      log.warn(
          Diagnostic.warning(
                  kernel.span(),
                  kernel.name()
                      + " has "
                      + operations
                      + " operations, and C compilers are slow above "
                      + MANY_OPERATIONS)
              .withHelp(
                  (options.optimization() == Optimization.SIZE
                          ? ""
                          : "compile with --optimize size, ")
                      + "declare structures, pick a vector target or split the kernel; 'loopless explain' shows where the cost is"));
    }
    return new Compilation.Function(
        kernel,
        new Export(
            lowered.kernel(), lowered.signature(), stages.batch(kernel, lowered).orElse(null)),
        lowered.operations());
  }

  private static void claim(String name, Kernel kernel, Map<String, Kernel> taken) {
    Optional<String> conflict = CNames.conflict(name);
    if (conflict.isPresent()) {
      throw new DiagnosticException(
          Diagnostic.error(kernel.span(), "the kernel's C name " + name + " " + conflict.get())
              .withHelp("rename the kernel, or compile with --prefix"));
    }
    Kernel other = taken.putIfAbsent(name, kernel);
    if (other != null) {
      throw new DiagnosticException(
          Diagnostic.error(kernel.span(), "two kernels would both be named " + name + " in C")
              .withNote(other.span(), "the other is here"));
    }
  }
}
