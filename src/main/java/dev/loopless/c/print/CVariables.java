package dev.loopless.c.print;

import dev.loopless.c.name.CScope;
import dev.loopless.uir.Type;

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
  private long stackBytes;

  CVariables(CDialect dialect, CTypes types, CScope scope, BodyLines lines) {
    this.dialect = dialect;
    this.types = types;
    this.scope = scope;
    this.lines = lines;
  }

  /** Declares a constant and returns its name. */
  String constant(Type type, String value) {
    if (types.isStruct(type) && !fitsStack(type)) {
      return offStack(type, value);
    }
    String name = scope.temporary();
    lines.add("const " + types.name(type) + " " + name + " = " + value + ";");
    return name;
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
