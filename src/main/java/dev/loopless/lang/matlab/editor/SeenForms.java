package dev.loopless.lang.matlab.editor;

import dev.loopless.front.value.Algebra;
import dev.loopless.lang.matlab.elaborate.Interpretation;
import dev.loopless.lang.matlab.value.Alternatives;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Opaque;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sizes and classes that the expressions of one file take, up to a few for each. */
final class SeenForms implements Interpretation.Listener {
  private static final int MOST_FORMS = 4;
  private static final int MOST_FIELDS = 30;

  /**
   * What is shown of a value.
   *
   * @param fields the label of each, for a struct or an object
   */
  record Form(String size, String className, Map<String, String> fields) {
    String label() {
      return size + " " + className;
    }

    boolean isScalar() {
      return size.equals("1×1");
    }
  }

  private final SourceFile file;
  private final Map<Span, List<Form>> forms = new LinkedHashMap<>();
  private @Nullable Algebra pass;

  SeenForms(SourceFile file) {
    this.file = file;
  }

  /** A function may be run several times, each into a new graph. The last is what is compiled. */
  @Override
  public void valued(Span place, Datum value, Algebra algebra) {
    if (!algebra.equals(pass)) {
      pass = algebra;
      forms.clear();
    }
    if (value instanceof Alternatives alternatives) {
      alternatives.values().forEach(each -> valued(place, each, algebra));
    } else if (place.file().equals(file) && value != Opaque.UNSET) {
      List<Form> known = forms.computeIfAbsent(place, unused -> new ArrayList<>());
      Form form = formOf(value);
      if (!known.contains(form)) {
        // An array that grows in a loop shows its first sizes and its last.
        if (known.size() == MOST_FORMS) {
          known.remove(MOST_FORMS - 1);
        }
        known.add(form);
      }
    }
  }

  private static Form formOf(Datum value) {
    Map<String, String> fields = new LinkedHashMap<>();
    if (value instanceof Container record && !record.dims().isEmpty()) {
      record.kind().fields().stream()
          .limit(MOST_FIELDS)
          .forEach(name -> fields.put(name, labelOf(record.field(0, name))));
    }
    return new Form(value.dims().toString(), value.className(), fields);
  }

  private static String labelOf(Datum field) {
    return field instanceof Alternatives
        ? "decided at run time"
        : field.dims() + " " + field.className();
  }

  List<Form> at(Span place) {
    return forms.getOrDefault(place, List.of());
  }

  Stream<Span> places() {
    return forms.keySet().stream();
  }
}
