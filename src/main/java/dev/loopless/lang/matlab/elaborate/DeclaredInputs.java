package dev.loopless.lang.matlab.elaborate;

import dev.loopless.lang.matlab.syntax.Declaration;
import dev.loopless.lang.matlab.syntax.FunctionDefinition;
import dev.loopless.lang.matlab.value.Datum;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The inputs that a function's {@code arguments} blocks declare, and which arguments are theirs.
 */
public record DeclaredInputs(
    List<Declaration> positional, List<Declaration> repeating, List<Declaration> options) {
  public static DeclaredInputs of(FunctionDefinition function) {
    Map<Boolean, List<Declaration>> byBeingOption =
        function.declarations(kind -> !kind.has("Output") && !kind.has("Repeating")).stream()
            .collect(
                Collectors.partitioningBy(
                    line -> line.name().parts().size() > 1 || line.fromClass() != null));
    return new DeclaredInputs(
        Objects.requireNonNull(byBeingOption.get(false)),
        function.declarations(kind -> !kind.has("Output") && kind.has("Repeating")),
        Objects.requireNonNull(byBeingOption.get(true)));
  }

  boolean isEmpty() {
    return positional.isEmpty() && repeating.isEmpty() && options.isEmpty();
  }

  int required() {
    return (int) positional.stream().filter(line -> line.initial() == null).count();
  }

  /** How many of some arguments come before the names and values. */
  public int unnamed(List<Datum> arguments) {
    int count = required();
    while (count < arguments.size()
        && (count < positional.size() || !repeating.isEmpty())
        && !(count + 1 < arguments.size() && option(arguments.get(count)).isPresent())) {
      count++;
    }
    return count;
  }

  /** Case does not matter, and the start of a name will do if no other has it. */
  public Optional<Declaration> option(Datum name) {
    String wanted = name.text().orElse("");
    List<Declaration> started =
        options.stream()
            .filter(
                line ->
                    !wanted.isEmpty()
                        && line.name()
                            .last()
                            .text()
                            .regionMatches(true, 0, wanted, 0, wanted.length()))
            .toList();
    return started.size() == 1
        ? Optional.of(started.get(0))
        : started.stream()
            .filter(line -> line.name().last().text().equalsIgnoreCase(wanted))
            .findFirst();
  }
}
