package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.lang.matexpr.builtin.Builtin;
import dev.loopless.lang.matexpr.builtin.Builtins;
import dev.loopless.lang.matexpr.value.StructType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The methods that a program adds to built-ins, to its types and to their values. Each is a closure
 * of one method.
 */
final class AddedMethods {
  private final Map<String, List<Closure>> ofBuiltins = new HashMap<>();
  private final Map<StructType, List<Closure>> constructors = new HashMap<>();
  private final List<Closure> ofCallees = new ArrayList<>();

  List<Closure> of(Builtin builtin) {
    return ofBuiltins.computeIfAbsent(Builtins.plainName(builtin), unused -> new ArrayList<>());
  }

  /** The constructors that are written under a type's bare name. */
  List<Closure> of(StructType type) {
    return constructors.computeIfAbsent(type, unused -> new ArrayList<>());
  }

  /** The methods whose first parameter is the object or the type that is called. */
  List<Closure> ofCallees() {
    return ofCallees;
  }
}
