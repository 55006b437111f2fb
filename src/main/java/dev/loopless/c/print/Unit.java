package dev.loopless.c.print;

import dev.loopless.c.name.Scope;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Kernel;
import dev.loopless.uir.Target;
import java.util.ArrayList;
import java.util.List;

/** The definitions of one file: its functions in order, after the helpers that they need. */
public final class Unit {
  private final Dialect dialect;
  private final Helpers helpers;
  private final List<String> functions = new ArrayList<>();

  public Unit(Target target) {
    dialect = Dialect.of(target);
    helpers = new Helpers(dialect.helper);
  }

  /** Adds the function that users call for one instance, after a comment that may be empty. */
  public void addKernel(String comment, Kernel kernel) {
    define(comment + dialect.exported + Prototype.of(kernel), kernel);
  }

  /**
   * Adds the loopless parts of a batch. The function of its lanes takes first the distance from one
   * entry of an instance to the next.
   */
  public void addParts(Batch batch) {
    Kernel setup = batch.setup();
    if (batch.hasTables()) {
      define(dialect.internal + Prototype.of(setup), setup);
    }
    Kernel lanes = batch.lanes();
    Scope scope = new Scope(lanes);
    String stride = scope.fresh("n");
    Indexing indexing = new Indexing(batch.unshared(), batch.width(), stride);
    addInternal(
        Prototype.of(lanes, List.of("size_t " + stride)),
        "  (void)" + stride + ";\n" + Body.print(lanes, scope, helpers, indexing));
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

  private void define(String head, Kernel kernel) {
    add(head, Body.print(kernel, new Scope(kernel), helpers, Indexing.CONTIGUOUS));
  }
}
