package dev.loopless.c.print;

import dev.loopless.abi.Member;
import dev.loopless.abi.Signature;
import dev.loopless.c.name.CScope;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.List;

/** The head of a kernel's C function. */
public final class Prototype {
  private Prototype() {}

  /** The declaration without its semicolon. */
  public static String of(UirFunction kernel) {
    return of(kernel, Signature.of(kernel));
  }

  /** The same with the structs of a signature. */
  public static String of(UirFunction kernel, Signature signature) {
    CScope scope = new CScope(kernel, signature);
    List<String> parameters = declarations(kernel, scope);
    kernel
        .statusSlot()
        .ifPresent(
            slot -> parameters.remove(scope.members().indexOf(scope.place(slot).variable())));
    return (kernel.statusSlot().isPresent() ? "int " : "void ")
        + ScalarSyntax.call(kernel.name(), parameters.isEmpty() ? List.of("void") : parameters);
  }

  /**
   * That of a part of a batch: it takes a stride first, and a status is an array like any other.
   */
  static String strided(UirFunction kernel, String stride) {
    List<String> parameters = declarations(kernel, new CScope(kernel));
    parameters.add(0, "size_t " + stride);
    return "void " + ScalarSyntax.call(kernel.name(), parameters);
  }

  private static List<String> declarations(UirFunction kernel, CScope scope) {
    List<String> parameters = new ArrayList<>();
    for (Member member : scope.declared()) {
      BufferParameter first = kernel.parameters().get(member.slots().get(0));
      String name = scope.members().get(parameters.size());
      parameters.add(
          member instanceof Member.Struct struct && scope.isUpdated(name)
              ? struct.type() + " *" + name
              : declare(member, first, name));
    }
    return parameters;
  }

  /** A member's type and name, given its first buffer. */
  public static String declare(Member member, BufferParameter first, String name) {
    return member instanceof Member.Struct struct
        ? (first.role() == Role.INPUT ? "const " : "") + struct.type() + " *" + name
        : declare(first, name);
  }

  /** A parameter's type and name. */
  public static String declare(BufferParameter parameter, String name) {
    String type = ScalarSyntax.type(parameter.buffer().dtype());
    return switch (parameter.role()) {
      case VALUE -> type + " " + name;
      case INPUT -> "const " + type + " *" + name;
      case OUTPUT, STATE, STATUS -> type + " *" + name;
    };
  }
}
