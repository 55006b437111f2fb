package dev.loopless.c.name;

import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The identifiers of one C function. Its parameters have the first choice. */
public final class CScope {
  private final Set<String> taken = new HashSet<>();
  private final List<String> parameters = new ArrayList<>();
  private int temporaries;

  public CScope(UirFunction kernel) {
    taken.add(kernel.name());
    for (BufferParameter parameter : kernel.parameters()) {
      parameters.add(fresh(parameter.name()));
    }
  }

  /** The C names of the kernel's parameters, in order. */
  public List<String> parameters() {
    return parameters;
  }

  /** A new identifier as near to a wish as C allows. */
  public String fresh(String wish) {
    String spelled = CNames.identifier(wish);
    // Every name that starts like LOOPLESS_ is reserved, so such a one needs a prefix instead.
    String base =
        spelled.startsWith("_") || CNames.hidesSomething(spelled + "_0") ? "x" + spelled : spelled;
    String name = base;
    for (int tries = 1; CNames.hidesSomething(name) || !taken.add(name); tries++) {
      name = base + "_" + (tries == 1 ? "" : tries);
    }
    return name;
  }

  /** The next of {@code t0}, {@code t1}, … that is free. */
  public String temporary() {
    String name = "t" + temporaries++;
    while (taken.contains(name)) {
      name = "t" + temporaries++;
    }
    return name;
  }
}
