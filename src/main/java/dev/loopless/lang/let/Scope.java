package dev.loopless.lang.let;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Lexical scope with shadowing: what a pass knows about each name that is visible. */
public final class Scope<T> {
  private final Map<String, T> visible = new HashMap<>();

  /** Runs {@code body} with the name bound, then uncovers whatever it shadowed. */
  public <R> R with(String name, T meaning, Supplier<R> body) {
    T shadowed = visible.put(name, meaning);
    R result = body.get();
    if (shadowed == null) {
      visible.remove(name);
    } else {
      visible.put(name, shadowed);
    }
    return result;
  }

  /** The innermost binding of a name, which the type checker has shown to exist. */
  public T get(String name) {
    return Objects.requireNonNull(visible.get(name), name);
  }

  Set<String> names() {
    return visible.keySet();
  }
}
