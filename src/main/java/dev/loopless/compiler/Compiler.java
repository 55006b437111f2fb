package dev.loopless.compiler;

import dev.loopless.c.Export;
import dev.loopless.c.name.CNames;
import dev.loopless.lang.matexpr.Program;
import dev.loopless.lang.matexpr.Sources;
import dev.loopless.lang.matexpr.elaborate.Listener;
import dev.loopless.lang.matexpr.elaborate.Session;
import dev.loopless.lower.Lowered;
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
 * Compiles Matexpr to C from Java.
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
    Program program = Program.load(file, sources);
    Session session = session(program);
    session.define();
    return finish(program, session);
  }

  /** A file's kernels as they are elaborated, before differentiation. */
  public List<Kernel> elaborate(SourceFile file) {
    Session session = session(Program.load(file, sources));
    session.define();
    List<Kernel> kernels = session.kernels();
    session.requireNoErrors();
    return kernels;
  }

  Session session(Program program) {
    return new Session(program, options.floatType(), new Stages(options), Listener.NONE);
  }

  /** Compiles the kernels of a session whose top-level statements have run. */
  public Compilation finish(Program program, Session session) {
    return finish(program, session, session.kernels());
  }

  /** The same, for a caller that has taken the session's kernels already. */
  public Compilation finish(Program program, Session session, List<Kernel> kernels) {
    if (!Options.isPrefix(options.prefix())) {
      throw new DiagnosticException(
          null, "the prefix '" + options.prefix() + "' cannot start a C name");
    }
    Map<String, Kernel> taken = new HashMap<>();
    List<Compilation.Function> functions = new ArrayList<>();
    for (Kernel kernel : kernels) {
      session.attempt(() -> function(kernel, taken, session)).ifPresent(functions::add);
    }
    session.requireNoErrors();
    Batches.check(kernels, options);
    return new Compilation(functions, session.warnings(), program.inputs());
  }

  private Compilation.Function function(Kernel kernel, Map<String, Kernel> taken, Session session) {
    Stages stages = new Stages(options);
    Lowered lowered = stages.lowered(kernel);
    claim(lowered.kernel().name(), kernel, taken);
    long operations = lowered.operations();
    if (operations > MANY_OPERATIONS) {
      session.warn(
          Diagnostic.warning(
                  kernel.span(),
                  kernel.name()
                      + " has "
                      + operations
                      + " operations, and C compilers are slow above "
                      + MANY_OPERATIONS)
              .withHelp(
                  "declare structures, pick a vector target or split the kernel; 'loopless explain' shows where the cost is"));
    }
    return new Compilation.Function(
        kernel,
        new Export(lowered.kernel(), lowered.signature(), stages.batch(kernel).orElse(null)),
        operations);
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
