package dev.loopless.lang.matlab.kernel;

import dev.loopless.lang.matlab.elaborate.Interpretation;
import dev.loopless.lang.matlab.resolve.MatlabNames;
import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.lang.matlab.syntax.Step;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Indexing;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Thrown;
import dev.loopless.matrix.Values;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Spelling;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds what a place such as {@code model.links(2).m} or {@code x(1:3)} means among some values.
 */
final class Places {
  /**
   * A value that a place names.
   *
   * @param elements those of an array that it picks, numbered by columns; empty for a container
   */
  record Found(Placed whole, List<Integer> elements) {
    static Found all(Placed whole) {
      return new Found(
          whole,
          whole.value() instanceof Numbers numbers
              ? IntStream.range(0, numbers.dims().count()).boxed().toList()
              : List.of());
    }
  }

  private final MatlabContext in;
  private final Interpretation run;
  private final MatlabNames.Expressions text;

  /** Reads the value of a flag. */
  Places(MatlabNames names, MatlabContext in, Interpretation run, String flag, String value) {
    this.in = in;
    this.run = run;
    text = names.expressions(new SourceFile(flag, value));
    if (text.list().isEmpty()) {
      throw new DiagnosticException(null, flag + " names nothing");
    }
  }

  /** Its expressions, of which commas may separate several. */
  List<Expression> written() {
    return text.list();
  }

  /** The roots are the arguments or the outputs, which a message calls {@code what}. */
  List<Found> find(Expression place, List<Placed> roots, String what) {
    if (!(place instanceof Expression.Access access)) {
      throw new DiagnosticException(
          place.span(), "this is no place, such as n, model.parent or ep(1)");
    }
    String head = access.head().text();
    List<Step> steps = access.steps();
    // Each of varargin{1} and options.Gain is a root of its own.
    String longer = steps.isEmpty() ? "" : head + steps.get(0).span().text().replace(" ", "");
    List<Placed> starts =
        roots.stream()
            .filter(
                root ->
                    root.path().equals(head)
                        || root.path().equals(longer)
                        || (steps.isEmpty() && root.path().matches(head + "[.{].*")))
            .toList();
    if (starts.isEmpty()) {
      List<String> known = roots.stream().map(Placed::path).toList();
      Diagnostic error =
          Diagnostic.error(place.span(), head + " is not among the " + what + " of this call")
              .withNote(
                  null, known.isEmpty() ? "it has none" : "they are: " + String.join(", ", known));
      throw new DiagnosticException(Spelling.suggest(error, head, known));
    }
    List<Found> found = starts.stream().map(Found::all).toList();
    for (Step step : steps.subList(starts.get(0).path().equals(longer) ? 1 : 0, steps.size())) {
      found = found.stream().flatMap(each -> after(each.whole, step).stream()).toList();
    }
    return found;
  }

  private List<Found> after(Placed start, Step step) {
    List<Placed> items = start.items(in);
    Datum value = start.value();
    if (step instanceof Step.Field field) {
      String name = field.name().text();
      if (!items.isEmpty() && items.get(0).path().equals(start.path() + "(1)")) {
        return items.stream().flatMap(element -> after(element, step).stream()).toList();
      }
      return List.of(
          Found.all(
              items.stream()
                  .filter(item -> item.path().equals(start.path() + "." + name))
                  .findFirst()
                  .orElseThrow(
                      () ->
                          new DiagnosticException(
                              step.span(), start.path() + " has no field " + name))));
    }
    boolean isCell = Container.as(Container.Sort.CELL, value) != null;
    if (step instanceof Step.DynamicField || (step instanceof Step.Braces && !isCell)) {
      throw new DiagnosticException(
          step.span(), start.path() + " cannot be indexed so: it is " + value.describe());
    }
    List<Integer> elements = picked(value.dims(), step);
    return value instanceof Numbers
        ? List.of(new Found(start, elements))
        : elements.stream()
            .map(at -> Found.all(value.dims().isScalar() && !isCell ? start : items.get(at)))
            .toList();
  }

  /** Indexing an array of positions says which elements the subscripts pick. */
  private List<Integer> picked(Dims dims, Step step) {
    try {
      List<Datum> subscripts =
          run.evaluate(new MatlabNames.Expressions(step.arguments(), text.scope()));
      in.algebra.at(step.span());
      Values positions =
          in.known(
              (Numbers) Indexing.read(in, Numbers.of(in.algebra, dims, at -> at), subscripts),
              "an index");
      return IntStream.range(0, positions.shape().size())
          .mapToObj(at -> (int) positions.number(at))
          .toList();
    } catch (Thrown outside) {
      throw new DiagnosticException(outside.diagnostic);
    }
  }
}
