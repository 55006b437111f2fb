package dev.loopless.c;

import dev.loopless.abi.Member;
import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.c.name.CNames;
import dev.loopless.c.print.Helpers;
import dev.loopless.c.print.ScalarSyntax;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The C structs that a file's kernels take and return. */
public final class StructTypes {
  private StructTypes() {}

  /**
   * Each type once, after those that it holds. Another header may define the very same type, hence
   * the guard; one that differs, in its comments on storage too, is an error in C.
   */
  static String of(List<Export> exports) {
    Map<String, String> definitions = new LinkedHashMap<>();
    for (Export export : exports) {
      for (Member.Struct struct : in(export.signature())) {
        definitions.computeIfAbsent(
            struct.type(),
            type -> {
              String text = definition(struct, export.signature());
              return Helpers.once(type + "_" + Helpers.checksum(text), text) + "\n";
            });
      }
    }
    return String.join("", definitions.values());
  }

  /** Every struct of a signature, each after those that it holds. */
  public static List<Member.Struct> in(Signature signature) {
    return signature.members().stream().flatMap(member -> member.structs().stream()).toList();
  }

  public static String definition(Member.Struct struct, Signature signature) {
    StringBuilder text = new StringBuilder("typedef struct " + struct.type() + " {\n");
    Iterator<String> names = CNames.fields(struct).iterator();
    for (Member field : struct.fields()) {
      String name = names.next();
      String comment = name.equals(field.name()) ? "" : "(" + field.name() + ") ";
      String declaration;
      if (field instanceof Member.Struct inner) {
        declaration = inner.type() + " " + name;
      } else {
        Parameter matrix = signature.parameters().get(field.slots().get(0));
        String size = matrix.size() == 1 ? "" : "[" + matrix.size() + "]";
        declaration = ScalarSyntax.type(matrix.dtype()) + " " + name + size;
        comment += matrix.shape().cols() == 1 ? "" : DocComment.ofField(matrix, name);
      }
      text.append(comment.isEmpty() ? "" : "  " + DocComment.line(comment.strip()) + "\n");
      text.append("  ").append(declaration).append(";\n");
    }
    return text + "} " + struct.type() + ";\n";
  }
}
