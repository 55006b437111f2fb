package dev.loopless.abi;

import dev.loopless.source.Span;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One parameter of a C function, or one field of a C struct. */
public sealed interface Member {
  /** As the user wrote it, which need not be valid in C. */
  String name();

  /** The positions of its matrices among a signature's parameters, in order. */
  List<Integer> slots();

  /** The structs in it, each after those that it holds, and so itself last. */
  List<Struct> structs();

  /** Whether it is a result that has no parameter, since it is stored into an argument. */
  default boolean isUpdate() {
    return this instanceof Struct struct && struct.replaces() != null;
  }

  /** One matrix, which may be a scalar. */
  record Array(String name, int slot) implements Member {
    @Override
    public List<Integer> slots() {
      return List.of(slot);
    }

    @Override
    public List<Struct> structs() {
      return List.of();
    }
  }

  /**
   * At least one matrix, under the name of a type.
   *
   * @param type a C name, once the kernel is compiled
   * @param definition where the type is written
   * @param replaces of a result, the name of the argument that it is stored into
   */
  record Struct(
      String name, String type, Span definition, List<Member> fields, @Nullable String replaces)
      implements Member {
    @Override
    public List<Integer> slots() {
      return fields.stream().flatMap(field -> field.slots().stream()).toList();
    }

    @Override
    public List<Struct> structs() {
      return Stream.concat(
              fields.stream().flatMap(field -> field.structs().stream()), Stream.of(this))
          .toList();
    }
  }
}
