package dev.loopless.c.print;

import dev.loopless.c.name.CScope;
import dev.loopless.c.schedule.Temporaries.Temporary;
import dev.loopless.uir.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Declares a function's variables: on the stack, unless its arrays grow too large for one. */
final class CVariables {
  /** Arrays past this total live in thread-local storage, since a stack may be small. */
  private static final long MOST_STACK_BYTES = 128 * 1024;

  /** Arrays up to this size are not counted: compilers take them apart and reuse their room. */
  private static final long SMALL_ARRAY_BYTES = 256;

  private final CDialect dialect;
  private final CTypes types;
  private final CScope scope;
  private final BodyLines lines;
  private final List<Temporary> targets;
  private final Map<Temporary, String> reassigned = new HashMap<>();
  private int assigned;
  private long stackBytes;

  /** {@code targets} holds the variable for each coming {@link #assign}. */
  CVariables(
      CDialect dialect, CTypes types, CScope scope, BodyLines lines, List<Temporary> targets) {
    this.targets = targets;
    this.dialect = dialect;
    this.types = types;
    this.scope = scope;
    this.lines = lines;
  }

  /** Puts the next value into its variable, declaring that if it is new, and returns its name. */
  String assign(String value) {
    Temporary target = targets.get(assigned++);
    Type type = target.type();
    String name = reassigned.get(target);
    if (name != null) {
      lines.add(name + " = " + value + ";");
      return name;
    } else if (!target.isReassigned() && types.isStruct(type) && !fitsStack(type)) {
      return offStack(type, value);
    }
    name = nameOf(target);
    if (target.isReassigned()) {
      reassigned.put(target, name);
    }
    lines.add(
        (target.isReassigned() ? "" : "const ")
            + types.name(type)
            + " "
            + name
            + " = "
            + value
            + ";");
    return name;
  }

  /** Whether the next value takes over the variable of an earlier one. */
  boolean reusesNext() {
    return reassigned.containsKey(targets.get(assigned));
  }

  /** Before a block with so many values, declares those of their variables that may outlive it. */
  void declareAhead(int values) {
    for (Temporary target : targets.subList(assigned, assigned + values)) {
      if (target.isReassigned() && !reassigned.containsKey(target)) {
        reassigned.put(target, nameOf(target));
        lines.add(types.name(target.type()) + " " + reassigned.get(target) + ";");
      }
    }
  }

  /** Declares an array of zeros and returns the expression for it. */
  String scratch(Type type) {
    String name = scope.temporary();
    if (fitsStack(type)) {
      lines.add(ScalarSyntax.type(type.dtype()) + " " + name + "[" + type.size() + "] = {0};");
      return name;
    }
    lines.add("static " + types.struct(type) + " " + name + ";");
    return offStack(type, name) + ".lane";
  }

  private String nameOf(Temporary target) {
    return Objects.requireNonNullElseGet(target.name(), scope::temporary);
  }

  private boolean fitsStack(Type array) {
    long bytes = array.bytes();
    if (bytes <= SMALL_ARRAY_BYTES || dialect == CDialect.CUDA) {
      return true;
    }
    stackBytes += bytes;
    return stackBytes <= MOST_STACK_BYTES;
  }

  private String offStack(Type array, String value) {
    String name = scope.temporary();
    lines.add("static " + types.perThread() + " " + types.struct(array) + " " + name + ";");
    lines.add(name + " = " + value + ";");
    return name;
  }
}
