package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Records;
import dev.loopless.lang.matexpr.value.Struct;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import dev.loopless.lang.matexpr.value.Val;
import dev.loopless.matrix.Aggregate;
import dev.loopless.matrix.Kernel.Port;
import dev.loopless.scalar.DType;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes the structs and named tuples of one kernel apart into ports, and names their types.
 *
 * <p>A returned named tuple is a struct only if the kernel's signature has declared one with its
 * fields. Any other is one output for each field.
 */
final class RecordPorts {
  /** With more matrices than this in its structs, a kernel's interface is past any use. */
  private static final int MAX_PORTS = 10_000;

  /** Makes the port of one matrix, and returns what stands for it. */
  interface Leaf {
    Matrix port(String path, Matrix matrix, TypeName declared, Aggregate owner);
  }

  /** A type with its name for C, and where it is written. */
  private record Named(TypeName type, String name, Span definition) {}

  private final Algebra algebra;
  private final String kernel;

  /** The types of the named tuples in the signature, by {@link #outline}. */
  private final Map<String, Named> tuples = new HashMap<>();

  private final List<TypeName> structs = new ArrayList<>();

  RecordPorts(Algebra algebra, String kernel) {
    this.algebra = algebra;
    this.kernel = kernel;
  }

  /** Notes the types in an annotation, given a value of it. */
  void declare(Value value, TypeName type, Tree annotation, String path) {
    declare(value, annotated(type, annotation, path));
  }

  /** An alias gives a named tuple its name. */
  private Named annotated(TypeName type, Tree annotation, String path) {
    String name = annotation instanceof Tree.Name alias ? alias.text() : kernel + "_" + path;
    return new Named(type, name, annotation.span());
  }

  private void declare(Value value, Named declared) {
    Items parts = Records.parts(value);
    if (parts == null) {
      return;
    } else if (value instanceof Struct struct) {
      structs.add(struct.type());
    } else if (Records.isRecord(value)) {
      tuples.putIfAbsent(outline(value), declared);
    }
    Named own = named(value, declared);
    for (int i = 0; i < parts.values().size(); i++) {
      declare(parts.values().get(i), part(own, parts, i));
    }
  }

  /** Whether C passes a result as one struct. */
  boolean isStruct(Value result) {
    return result instanceof Struct
        || (!tuples.isEmpty() && Records.isRecord(result) && tuples.containsKey(outline(result)));
  }

  /** Replaces each matrix of an argument that was declared. */
  Value argument(
      Value value, TypeName type, Tree annotation, String path, List<Port> ports, Leaf leaf) {
    Named declared = annotated(type, annotation, path);
    declare(value, declared);
    return walk(value, declared, path, null, ports, leaf);
  }

  /** Replaces each matrix of a result that {@link #isStruct}. */
  Value result(Value value, String path, Span place, List<Port> ports, Leaf leaf) {
    Named unknown = new Named(TypeName.ANY, "", place);
    Named declared =
        value instanceof Struct ? unknown : tuples.getOrDefault(outline(value), unknown);
    return walk(value, declared, path, null, ports, leaf);
  }

  private Value walk(
      Value value,
      Named declared,
      String path,
      @Nullable Aggregate owner,
      List<Port> ports,
      Leaf leaf) {
    algebra.steps().take(1);
    Items parts = Records.parts(value.usable());
    if (value == Value.Singleton.NOTHING || value instanceof Val) {
      return value;
    } else if (parts == null) {
      Matrix matrix = Conversions.matrix(algebra, value, "the C field " + path);
      if (matrix.size() == 0) {
        throw algebra.error("C cannot pass " + path + ", which is empty");
      } else if (ports.size() == MAX_PORTS) {
        throw algebra.error("the structs are past the limit of " + MAX_PORTS + " fields");
      }
      return leaf.port(path, matrix, declared.type, Objects.requireNonNull(owner));
    }
    Named own = named(value, declared);
    Aggregate self = new Aggregate(path, own.name, own.definition, ports.size(), owner);
    List<Value> replaced = new ArrayList<>();
    for (Value part : parts.values()) {
      int i = replaced.size();
      String step = parts.names().isEmpty() ? "[" + (i + 1) + "]" : "." + parts.names().get(i);
      replaced.add(walk(part, part(own, parts, i), path + step, self, ports, leaf));
    }
    return Records.withParts(value, replaced);
  }

  /**
   * A struct has its own name, followed by its sizes: {@code Arm{3}} is {@code Arm_3}. A result
   * such as {@code Point(0, 0)} has floats, like any other that is made of integers.
   */
  private Named named(Value value, Named declared) {
    if (!(value instanceof Struct struct)) {
      return declared;
    }
    TypeName type = struct.type();
    boolean isDeclared = structs.stream().anyMatch(other -> TypeName.same(other, type));
    return new Named(
        isDeclared ? type : Records.floated(type),
        type.name() + sizes(type),
        struct.definition().span());
  }

  private String sizes(TypeName type) {
    StringBuilder text = new StringBuilder();
    for (Value parameter : type.parameters()) {
      if (parameter instanceof Matrix size && size.isScalar() && size.dtype() == DType.I64) {
        text.append('_').append(Conversions.integer(algebra, size, "a size"));
      } else if (parameter instanceof TypeName inner && inner.definition() != null) {
        text.append('_').append(inner.name()).append(sizes(inner));
      }
    }
    return text.toString();
  }

  /** A tuple in a struct is named after its field. Those in a tuple share a name if they can. */
  private static Named part(Named whole, Items parts, int index) {
    TypeName type = Records.partTypes(whole.type, parts.values().size()).get(index);
    String field =
        parts.names().isEmpty()
            ? "item" + (whole.type.family() == Family.UNIFORM_TUPLE ? "" : index + 1)
            : parts.names().get(index);
    return new Named(type, whole.name + "_" + field, whole.definition);
  }

  /** The names and shapes in a value. */
  String outline(Value value) {
    algebra.steps().take(1);
    Items parts = Records.parts(value);
    if (parts == null) {
      return value instanceof Matrix matrix ? matrix.shape().toString() : value.describe();
    }
    return parts.names() + parts.values().stream().map(this::outline).toList().toString();
  }
}
