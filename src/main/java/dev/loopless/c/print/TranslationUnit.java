package dev.loopless.c.print;

import dev.loopless.abi.Signature;
import dev.loopless.c.name.CScope;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Target;
import dev.loopless.uir.Type;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.rolled.Procedure;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/** The definitions of one file: its functions in order, after the helpers that they need. */
public final class TranslationUnit {
  private final CDialect dialect;
  private final Helpers helpers;
  private final List<String> functions = new ArrayList<>();
  private final Set<String> calleeNames = new HashSet<>();

  public TranslationUnit(Target target) {
    dialect = CDialect.of(target);
    helpers = new Helpers(dialect);
  }

  /** Adds the function that users call for one instance. */
  public void addKernel(UirFunction kernel, Signature signature) {
    define(dialect.exported, kernel, signature);
  }

  /** Adds it with the C linkage that a header would give it in C++. */
  public void addKernelWithoutHeader(UirFunction kernel, Signature signature) {
    define(dialect.cLinkage() + dialect.exported, kernel, signature);
  }

  /** Adds it to a header, after a comment. Another header may hold the very same function. */
  public void addKernelOnce(String comment, UirFunction kernel, Signature signature) {
    addKernel(kernel, signature);
    String definition = functions.remove(functions.size() - 1);
    String name = kernel.name() + "_" + Helpers.checksum(CommentText.removedFrom(definition));
    functions.add(Helpers.once(name, comment + definition));
  }

  /**
   * Adds the loopless parts of a batch. The function of its lanes takes first the distance from one
   * entry of an instance to the next.
   */
  public void addParts(Batch batch) {
    UirFunction setup = batch.setup();
    if (!batch.tables().isEmpty()) {
      define(dialect.internal, setup, Signature.of(setup));
    }
    addStrided(batch.lanes(), slot -> slot < batch.unshared().size(), batch.width());
  }

  /**
   * Adds a function that runs one instance of a batch where it lies, shared work included. Like the
   * function of the lanes, it takes the distance between entries first.
   */
  public void addInstance(String name, Batch batch) {
    UirFunction one = batch.instance();
    addStrided(one.named(name), slot -> !batch.shared().contains(slot), 1);
  }

  /** Adds a copy of a kernel that takes each matrix of its structs by itself. */
  public void addWithoutStructs(String name, UirFunction kernel) {
    UirFunction copy = kernel.named(name);
    define(dialect.internal, copy, Signature.of(copy));
  }

  private void addStrided(UirFunction kernel, IntPredicate strided, int width) {
    CScope scope = new CScope(kernel);
    String stride = scope.fresh("n");
    CellIndexing indexing = new CellIndexing(strided, width, stride);
    addInternal(
        Prototype.strided(kernel, stride),
        "  (void)" + stride + ";\n" + Body.print(kernel, scope, helpers, indexing));
  }

  /** Adds a function whose body is indented lines. */
  public void add(String head, CharSequence body) {
    functions.add(head + " {\n" + body + "}\n");
  }

  /** Adds one that only this file calls. */
  public void addInternal(String head, CharSequence body) {
    add(dialect.internal + head, body);
  }

  public Helpers helpers() {
    return helpers;
  }

  public String text() {
    return helpers.text() + String.join("\n", functions);
  }

  private void define(String qualifiers, UirFunction kernel, Signature signature) {
    for (UirFunction part : Procedure.parts(kernel)) {
      if (!part.equals(kernel) && calleeNames.add(part.name())) {
        // Inlined into its loop, a block would have its loads hoisted and kept on the stack.
        boolean hasVectors =
            part.graph().nodes().stream()
                .map(node -> node.type())
                .anyMatch(type -> type.kind() == Type.Kind.VALUE && type.isVector());
        String head = (hasVectors ? dialect.outOfLine() : dialect.callee()) + Prototype.of(part);
        // Files that are compiled as one may each have the solver for some size.
        functions.add(
            Helpers.once(part.name(), head + " {\n" + body(part, new CScope(part)) + "}\n"));
      }
    }
    add(qualifiers + Prototype.of(kernel, signature), body(kernel, new CScope(kernel, signature)));
  }

  private CharSequence body(UirFunction function, CScope scope) {
    Procedure procedure = function.procedure();
    return procedure == null
        ? Body.print(function, scope, helpers, CellIndexing.CONTIGUOUS)
        : ProcedureBody.print(function, procedure, scope, helpers);
  }
}
