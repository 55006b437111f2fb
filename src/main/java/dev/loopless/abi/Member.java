package dev.loopless.abi;

import dev.loopless.source.Span;
import java.util.List;
import java.util.stream.Stream;

/** One parameter of a C function, or one field of a C struct. */
public sealed interface Member {
  /** As the user wrote it, which need not be valid in C. */
  String name();

  /** The positions of its matrices among a signature's parameters, in order. */
  List<Integer> slots();

  /** The structs in it, each after those that it holds, and so itself last. */
  List<Struct> structs();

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
   */
  record Struct(String name, String type, Span definition, List<Member> fields) implements Member {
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
