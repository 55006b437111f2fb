package dev.loopless.lang.matlab.kernel;

import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.matrix.SourceCall;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** What a header must say of a call that the types of its parameters do not. */
final class InterfaceNotes {
  /** More fixed elements or arrays than these are only counted. */
  private static final int MOST_SHOWN = 12;

  private InterfaceNotes() {}

  /** A help comment with the notes after it. */
  static String after(String help, SourceCall call) {
    List<String> notes = new ArrayList<>();
    call.arguments().stream()
        .flatMap(SourceCall.Part::arrays)
        .forEach(
            array -> {
              notes.addAll(storage(array));
              if (array.isPassed() && isInteger(array)) {
                notes.add(
                    array.path()
                        + " is taken as "
                        + array.className()
                        + ": a number beyond that class saturates.");
              }
              if (array.isPassed() && !array.fixed().isEmpty()) {
                array
                    .fixed()
                    .forEach(
                        (at, number) ->
                            notes.add(
                                array.path()
                                    + "("
                                    + (at + 1)
                                    + ") is fixed at "
                                    + ResultText.number(number, array.className())
                                    + ", and is not read."));
              } else if (!array.fixed().isEmpty()) {
                notes.add(
                    array.path()
                        + " is fixed"
                        + (array.count() > MOST_SHOWN && !array.className().equals("char")
                            ? ""
                            : " at " + ResultText.ofFixed(array))
                        + ".");
              }
            });
    call.results().stream()
        .flatMap(SourceCall.Part::arrays)
        .forEach(
            array -> {
              notes.addAll(storage(array));
              if (!array.isPassed()) {
                notes.add(
                    "The output "
                        + array.path()
                        + " is always "
                        + ResultText.ofFixed(array)
                        + ", and is left out.");
              }
            });
    return (help + "\n\n" + notes.stream().distinct().collect(Collectors.joining("\n"))).strip();
  }

  private static boolean isInteger(SourceCall.Array array) {
    return NumberClass.named(array.className()).orElseThrow().isInteger();
  }

  private static List<String> storage(SourceCall.Array array) {
    List<Integer> size = array.size();
    if (!array.isPassed() || size.size() == 2) {
      return List.of();
    }
    List<String> indices = new ArrayList<>(List.of("i1"));
    StringBuilder cell = new StringBuilder("i1");
    int stride = 1;
    for (int axis = 1; axis < size.size(); axis++) {
      stride *= size.get(axis - 1);
      indices.add("i" + (axis + 1));
      cell.append(" + ").append(stride).append(" * i").append(axis + 1);
    }
    return List.of(
        array.path()
            + " is "
            + size.stream().map(String::valueOf).collect(Collectors.joining("x"))
            + ", with entry ("
            + String.join(", ", indices)
            + ") at ["
            + cell
            + "].");
  }
}
