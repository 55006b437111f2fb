package dev.loopless.lang.matlab.editor;

import dev.loopless.front.api.editor.Cursor;
import dev.loopless.front.api.editor.EditorFindings;
import dev.loopless.front.api.editor.Markdown;
import dev.loopless.front.api.editor.Role;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Shows the sizes and classes that elaboration gave to names and expressions. */
record MatlabFindings(List<Diagnostic> diagnostics, MatlabSymbols symbols, SeenForms seen)
    implements EditorFindings {
  private static final String NOT_REACHED =
      "Its size is not known: no call gets this far. An `arguments` block, or `args` in `loopless.toml`, gives the sizes of the inputs.";

  /** A name under the cursor, else the expression there, else a name that ends there. */
  @Override
  public Optional<Remark> hover(Cursor cursor) {
    return nameWhere(cursor::isOn)
        .or(() -> shortest(cursor::isOn).map(place -> new Remark(place, describe(seen.at(place)))))
        .or(() -> nameWhere(cursor::touches));
  }

  private Optional<Span> shortest(Predicate<Span> fits) {
    return seen.places()
        .filter(fits)
        .min(Comparator.comparingInt(place -> place.end() - place.start()));
  }

  private Optional<Remark> nameWhere(Predicate<Span> isMeant) {
    return symbols.meanings().entrySet().stream()
        .filter(name -> isMeant.test(name.getKey()))
        .findFirst()
        .map(name -> new Remark(name.getKey(), describe(name.getKey(), name.getValue())));
  }

  private String describe(Span name, MatlabSymbols.Meaning meaning) {
    if (!meaning.isVariable()) {
      return meaning.documentation();
    }
    List<SeenForms.Form> forms = formsOf(name, meaning);
    return Markdown.paragraphs(
        Markdown.code("matlab", meaning.name()), forms.isEmpty() ? NOT_REACHED : describe(forms));
  }

  /** Where elaboration did not come, a variable has its last form above. */
  private List<SeenForms.Form> formsOf(Span name, MatlabSymbols.Meaning meaning) {
    Comparator<Span> inOrder = Comparator.comparingInt(Span::start);
    List<Span> known =
        symbols.meanings().entrySet().stream()
            .filter(other -> other.getValue().equals(meaning))
            .map(Map.Entry::getKey)
            .filter(place -> !seen.at(place).isEmpty())
            .toList();
    return known.stream()
        .filter(place -> place.start() <= name.start())
        .max(inOrder)
        // In the header, an input has its first form and an output its last.
        .or(
            () ->
                known.stream().max(meaning.role() == Role.PARAMETER ? inOrder.reversed() : inOrder))
        .map(seen::at)
        .orElse(List.of());
  }

  private static String describe(List<SeenForms.Form> forms) {
    List<String> labels = forms.stream().map(SeenForms.Form::label).distinct().toList();
    return Markdown.paragraphs(
        labels.size() == 1 ? labels.get(0) : "At different times: " + String.join(", ", labels),
        forms.get(forms.size() - 1).fields().entrySet().stream()
            .map(field -> "- `" + field.getKey() + "`: " + field.getValue())
            .collect(Collectors.joining("\n")));
  }

  /** Only a whole variable that is no scalar gets a hint, where it is assigned. */
  @Override
  public List<Remark> shapes(SourceFile file) {
    return symbols.wholeWrites().stream()
        .filter(name -> !seen.at(name).stream().allMatch(SeenForms.Form::isScalar))
        .map(
            name ->
                new Remark(
                    name,
                    seen.at(name).stream()
                        .map(SeenForms.Form::size)
                        .distinct()
                        .collect(Collectors.joining(" | "))))
        .toList();
  }
}
