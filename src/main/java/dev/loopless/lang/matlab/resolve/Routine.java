package dev.loopless.lang.matlab.resolve;

import dev.loopless.lang.matlab.syntax.FunctionDefinition;
import dev.loopless.source.SourceFile;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A named function with its names resolved. There is one object for each definition. */
public final class Routine {
  private final String name;
  private final FunctionDefinition definition;
  private final Scope scope;
  private final @Nullable Routine parent;

  Routine(String name, FunctionDefinition definition, Scope scope, @Nullable Routine parent) {
    this.name = name;
    this.definition = definition;
    this.scope = scope;
    this.parent = parent;
  }

  /** What callers say, without packages. The first function of a file goes by the file's name. */
  public String name() {
    return name;
  }

  public FunctionDefinition definition() {
    return definition;
  }

  public Scope scope() {
    return scope;
  }

  /** The function that it is nested in. */
  public @Nullable Routine parent() {
    return parent;
  }

  /** The functions directly inside it. */
  public List<Routine> nested() {
    return List.copyOf(scope.nested.values());
  }

  public SourceFile file() {
    return definition.span().file();
  }

  /** The class whose file or folder it is written in, with its packages. */
  public Optional<String> className() {
    return scope.unit().className();
  }

  @Override
  public String toString() {
    return name;
  }
}
