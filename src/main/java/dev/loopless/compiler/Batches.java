package dev.loopless.compiler;

import dev.loopless.c.batch.StackBudget;
import dev.loopless.c.name.CNames;
import dev.loopless.lower.batch.Batching;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Kernel.Port;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Spelling;
import dev.loopless.uir.Batch;
import dev.loopless.uir.UirFunction;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Matches the options for batches with the kernels of a file. */
public final class Batches {
  private Batches() {}

  /** The batch with the most lanes whose spills a small stack holds. */
  static Batch of(UirFunction scalar, Set<Integer> shared, DType floatType) {
    Batch batch = Batching.of(scalar, shared, floatType);
    while (batch.width() > 1 && !StackBudget.holdsLanes(batch)) {
      batch = Batching.narrowed(batch, floatType);
    }
    return batch;
  }

  /** The slots of a kernel's arguments that the options call shared. */
  static Set<Integer> sharedSlots(Kernel kernel, Options options) {
    Set<Integer> slots = new TreeSet<>();
    for (String name : options.shared()) {
      slots.addAll(slots(kernel, name));
    }
    return slots;
  }

  /** Refuses a shared name that is no kernel's argument, and a batch named like a kernel. */
  public static void check(List<Kernel> kernels, Options options) {
    if (!options.hasBatches()) {
      return;
    }
    List<Diagnostic> errors = new ArrayList<>();
    List<String> arguments =
        kernels.stream()
            .flatMap(kernel -> kernel.inputs().stream())
            .map(Port::outerName)
            .distinct()
            .toList();
    for (String name : options.shared()) {
      if (kernels.stream().allMatch(kernel -> slots(kernel, name).isEmpty())) {
        Diagnostic error =
            Diagnostic.error(
                    null, "--shared names " + name + ", which is not an argument of any kernel")
                .withNote(null, "the arguments are: " + String.join(", ", arguments));
        errors.add(Spelling.suggest(error, name, arguments));
      }
    }
    for (Kernel kernel : kernels) {
      for (Kernel other : kernels) {
        if (CNames.identifier(other.name())
            .equals(Batch.nameFor(CNames.identifier(kernel.name())))) {
          errors.add(
              Diagnostic.error(
                      other.span(),
                      other.name() + " is also the name of the batch function of " + kernel.name())
                  .withNote(kernel.span(), kernel.name() + " is defined here")
                  .withHelp("rename one of the kernels"));
        }
      }
    }
    if (!errors.isEmpty()) {
      throw new DiagnosticException(errors);
    }
  }

  /** An argument answers to its own name first, and then to its spelling in ASCII. */
  private static List<Integer> slots(Kernel kernel, String name) {
    List<String> names = kernel.inputs().stream().map(Port::outerName).toList();
    int exact = names.indexOf(Normalizer.normalize(name, Normalizer.Form.NFC));
    int first = exact >= 0 ? exact : names.stream().map(CNames::identifier).toList().indexOf(name);
    return first < 0
        ? List.of()
        : IntStream.rangeClosed(first, names.lastIndexOf(names.get(first))).boxed().toList();
  }
}
