package dev.loopless.verify;

import dev.loopless.abi.Member;
import dev.loopless.abi.Signature;
import dev.loopless.c.CRenderer;
import dev.loopless.c.Export;
import dev.loopless.c.name.CNames;
import dev.loopless.c.print.Prototype;
import dev.loopless.c.print.ScalarSyntax;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.verify.sample.Routine;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;

/** C that lets a harness, which knows only arrays, call functions that take structs. */
public final class StructAdapter {
  private StructAdapter() {}

  /**
   * One file in which each routine's name is that of a function with a parameter for each matrix.
   * Where the shipped function takes structs, it has another name and is called from there.
   */
  static String source(List<Routine> routines) {
    List<Export> exports = new ArrayList<>();
    StringBuilder adapters = new StringBuilder();
    for (Routine routine : routines) {
      UirFunction kernel = routine.kernel();
      if (routine.signature().hasStructs()) {
        String shipped = "LOOPLESS_shipped" + exports.size();
        adapters.append(adapter(kernel, routine.signature(), shipped));
        kernel = kernel.named(shipped);
      }
      exports.add(new Export(kernel, routine.signature(), null));
    }
    return CRenderer.selfContained(exports) + adapters;
  }

  /** A result is passed in place of an argument of its type if all their matrices are. */
  private static String adapter(UirFunction kernel, Signature signature, String shipped) {
    List<BufferParameter> plain = new ArrayList<>();
    for (BufferParameter each : kernel.parameters()) {
      plain.add(new BufferParameter("p" + plain.size(), each.buffer(), each.role()));
    }
    StringBuilder before = new StringBuilder();
    StringBuilder after = new StringBuilder();
    List<String> arguments = new ArrayList<>();
    List<Member> members = new ArrayList<>(signature.arguments());
    members.addAll(signature.results());
    for (Member member : members) {
      if (!(member instanceof Member.Struct struct)) {
        arguments.add(array(member.slots().get(0)));
        continue;
      }
      if (struct.isUpdate()) {
        Member.Struct own =
            (Member.Struct)
                members.stream()
                    .filter(each -> each.name().equals(struct.replaces()))
                    .findFirst()
                    .orElseThrow();
        String copy = copies(struct, variable(own), kernel, /* intoStruct= */ false);
        after.append(signature.canFail() ? "if (LOOPLESS_status == 0) {\n" + copy + "}\n" : copy);
        continue;
      }
      before.append(filled(struct, kernel));
      String pointer = "&" + variable(struct);
      if (signature.results().contains(struct)) {
        for (Member input : signature.arguments()) {
          if (input instanceof Member.Struct twin && twin.type().equals(struct.type())) {
            pointer =
                "(%s ? &%s : %s)".formatted(sameArrays(twin, struct), variable(twin), pointer);
          }
        }
        after.append(copies(struct, "(*" + pointer + ")", kernel, /* intoStruct= */ false));
      }
      arguments.add(pointer);
    }
    boolean canFail = signature.canFail();
    return "%s {\n%s%s%s;\n%s%s}\n"
        .formatted(
            Prototype.of(new UirFunction(kernel.name(), kernel.target(), kernel.graph(), plain)),
            before,
            canFail ? "int LOOPLESS_status = " : "",
            ScalarSyntax.call(shipped, arguments),
            after,
            canFail ? "return LOOPLESS_status;\n" : "");
  }

  /** Declares the {@link #variable} of a struct, with the numbers of the arrays p0, p1, …. */
  public static String filled(Member.Struct struct, UirFunction kernel) {
    return "struct %s %s;\n".formatted(struct.type(), variable(struct))
        + copies(struct, variable(struct), kernel, /* intoStruct= */ true);
  }

  public static String variable(Member.Struct struct) {
    return "LOOPLESS_struct" + struct.slots().get(0);
  }

  private static String copies(
      Member.Struct struct, String whole, UirFunction kernel, boolean intoStruct) {
    StringBuilder text = new StringBuilder();
    Iterator<String> names = CNames.fields(struct).iterator();
    for (Member member : struct.fields()) {
      String field = whole + "." + names.next();
      if (member instanceof Member.Struct inner) {
        text.append(copies(inner, field, kernel, intoStruct));
        continue;
      }
      int slot = member.slots().get(0);
      int size = kernel.parameters().get(slot).buffer().type().size();
      String cell = field + (size == 1 ? "" : "[k]");
      String flat = array(slot) + "[k]";
      text.append(
          "for (int k = 0; k < %s; k++) %s = %s;\n"
              .formatted(size, intoStruct ? cell : flat, intoStruct ? flat : cell));
    }
    return text.toString();
  }

  private static String sameArrays(Member.Struct one, Member.Struct other) {
    Iterator<Integer> partners = other.slots().iterator();
    return one.slots().stream()
        .map(slot -> array(slot) + " == " + array(partners.next()))
        .collect(Collectors.joining(" && "));
  }

  private static String array(int slot) {
    return "p" + slot;
  }
}
