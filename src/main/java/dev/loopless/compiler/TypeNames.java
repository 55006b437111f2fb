package dev.loopless.compiler;

import dev.loopless.abi.Member;
import dev.loopless.abi.Signature;
import dev.loopless.c.StatusCodes;
import dev.loopless.c.StructTypes;
import dev.loopless.c.name.CNames;
import dev.loopless.matrix.Kernel;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.uir.Batch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Refuses a struct whose C name is taken, by C, by a function or by a struct that differs. */
final class TypeNames {
  private TypeNames() {}

  private record Use(Kernel kernel, String definition) {}

  static void check(List<Compilation.Function> functions) {
    Map<String, Kernel> called = new HashMap<>();
    for (Compilation.Function function : functions) {
      called.put(function.name(), function.kernel());
      called.put(Batch.nameFor(function.name()), function.kernel());
      called.put(StatusCodes.messageFunction(function.name()), function.kernel());
    }
    Map<String, Use> uses = new HashMap<>();
    for (Compilation.Function function : functions) {
      Signature signature = function.export().signature();
      for (Member.Struct struct : StructTypes.in(signature)) {
        requireFree(struct, called);
        Use use = new Use(function.kernel(), StructTypes.definition(struct, signature));
        Use first = uses.computeIfAbsent(struct.type(), type -> use);
        if (!first.definition.equals(use.definition)) {
          throw new DiagnosticException(
              Diagnostic.error(
                      struct.definition(),
                      "two structs with different fields would both be named "
                          + struct.type()
                          + " in C")
                  .withNote(first.kernel.span(), describe(first))
                  .withNote(use.kernel.span(), describe(use))
                  .withHelp(
                      "give each field one type and size, such as SVector{3}, or use two structs"));
        }
      }
    }
  }

  private static void requireFree(Member.Struct struct, Map<String, Kernel> called) {
    String subject = "the struct's C name " + struct.type() + " ";
    Optional<String> conflict = CNames.conflict(struct.type());
    Kernel kernel = called.get(struct.type());
    if (conflict.isPresent()) {
      throw new DiagnosticException(
          Diagnostic.error(struct.definition(), subject + conflict.get())
              .withHelp("rename the struct, or compile with --prefix"));
    } else if (kernel != null) {
      throw new DiagnosticException(
          Diagnostic.error(struct.definition(), subject + "is that of a function too")
              .withNote(kernel.span(), "the function comes from this kernel")
              .withHelp("rename one of them"));
    }
  }

  private static String describe(Use use) {
    String fields =
        use.definition
            .lines()
            .filter(line -> line.startsWith(" ") && line.endsWith(";"))
            .map(String::strip)
            .collect(Collectors.joining(" "));
    return "in " + use.kernel.name() + " it has " + fields;
  }
}
