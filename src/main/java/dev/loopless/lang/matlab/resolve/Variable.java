package dev.loopless.lang.matlab.resolve;

import dev.loopless.lang.matlab.syntax.Identifier;

/** A variable. One object serves every function that shares it. */
public final class Variable {
  /** How long its value lasts. */
  public enum Storage {
    LOCAL,
    PERSISTENT,
    GLOBAL
  }

  private final Identifier definition;
  private final Scope owner;
  private final Storage storage;

  Variable(Identifier definition, Scope owner, Storage storage) {
    this.definition = definition;
    this.owner = owner;
    this.storage = storage;
  }

  public String name() {
    return definition.text();
  }

  /** Where it is declared, or else first assigned. */
  public Identifier definition() {
    return definition;
  }

  /** The function whose workspace holds it. */
  public Scope owner() {
    return owner;
  }

  public Storage storage() {
    return storage;
  }

  @Override
  public String toString() {
    return name();
  }
}
