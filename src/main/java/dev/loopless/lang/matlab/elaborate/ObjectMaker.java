package dev.loopless.lang.matlab.elaborate;

import dev.loopless.lang.matlab.elaborate.ObjectModel.Property;
import dev.loopless.lang.matlab.resolve.Binding;
import dev.loopless.lang.matlab.resolve.MatlabClass;
import dev.loopless.lang.matlab.resolve.Reference;
import dev.loopless.lang.matlab.resolve.Routine;
import dev.loopless.lang.matlab.syntax.ClassDefinition;
import dev.loopless.lang.matlab.syntax.Declaration;
import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.lang.matlab.value.Casts;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Enumerations;
import dev.loopless.lang.matlab.value.Identity;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import dev.loopless.lang.matlab.value.Storing;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Makes the objects of users' classes, from their defaults and constructors. */
final class ObjectMaker {
  /** The built-in superclasses that add nothing which we would have to provide unasked. */
  private static final Set<String> MARKERS =
      Set.of("handle", "matlab.mixin.Heterogeneous", "matlab.mixin.CustomDisplay");

  private final Interpretation run;

  /** As in MATLAB, each default is evaluated once. */
  private final Map<Span, Datum> defaults = new HashMap<>();

  /** The handle objects so far, and those of them that defaults have made. */
  private final List<Identity> handles = new ArrayList<>();

  private final Set<Identity> ofDefaults = new HashSet<>();

  ObjectMaker(Interpretation run) {
    this.run = run;
  }

  boolean isOfDefault(Identity handle) {
    return ofDefaults.contains(handle);
  }

  Datum initial(Property property) {
    Declaration line = property.syntax().declaration();
    Datum known = defaults.get(line.span());
    if (known == null) {
      Workspace workspace = run.objects.outside(property.owner());
      String type = line.className() == null ? "double" : line.className().text();
      Dims dims = line.size().isEmpty() ? Dims.EMPTY : Validation.size(line, 0);
      if (line.initial() != null) {
        int earlier = handles.size();
        known =
            run.validation.checked(line, run.expressions.one(line.initial(), workspace), workspace);
        ofDefaults.addAll(handles.subList(earlier, handles.size()));
      } else if (NumberClass.named(type).isPresent() || dims.isEmpty()) {
        known =
            type.equals("cell")
                ? Container.cells(dims, List.of())
                : Numbers.zeros(
                    run.algebra, dims, NumberClass.named(type).orElse(NumberClass.DOUBLE));
      } else {
        // MATLAB would make one with no arguments. Constructors nearly always replace that.
        known = Opaque.UNSET;
      }
      defaults.put(line.span(), known);
    }
    return known;
  }

  Datum construct(MatlabClass type, List<Datum> arguments) {
    if (!type.definition().enumerators().isEmpty()) {
      List<Container> members =
          type.definition().enumerators().stream().map(each -> enumerated(type, each)).toList();
      if (arguments.size() > 1) {
        throw run.in.error("a member of " + type.name() + " is made from one value");
      }
      return arguments.isEmpty()
          ? members.get(0)
          : run.in.split(
              arguments.get(0),
              key ->
                  key.className().equals(type.name())
                      ? key
                      : Enumerations.select(run.in, members, key));
    }
    ObjectModel.superclasses(type)
        .filter(
            base -> !MARKERS.contains(base.text()) && run.names.classNamed(base.text()).isEmpty())
        .findFirst()
        .ifPresent(
            base -> {
              throw new DiagnosticException(
                  Diagnostic.error(
                          base.span(),
                          "the superclass "
                              + base.text()
                              + " is not on the path, and is not built into loopless")
                      .withNote(run.in.place(), "an object is made here"));
            });
    Container object = blank(type);
    return initialize(type, type.inherits("handle") ? newHandle(type, object) : object, arguments);
  }

  private Container newHandle(MatlabClass type, Container properties) {
    Identity identity =
        new Identity(
            type.name(),
            Interpretation.filled(
                run.in.flow.lastingSlot(), type.definition().name().text(), properties));
    handles.add(identity);
    return new Container(kind(type, Container.Sort.HANDLE), Dims.SCALAR, List.of(identity));
  }

  /** A new handle object with the properties of another, except those that are not to be copied. */
  Datum copy(Container object) {
    MatlabClass type = run.objects.classOf(object).orElseThrow();
    List<Datum> values =
        storedProperties(type)
            .map(
                each ->
                    each.is("NonCopyable")
                        ? initial(each)
                        : ObjectModel.stored(object, each.syntax().name()))
            .toList();
    return newHandle(type, new Container(kind(type, Container.Sort.OBJECT), Dims.SCALAR, values));
  }

  private static Stream<Property> storedProperties(MatlabClass type) {
    return ObjectModel.properties(type)
        .filter(each -> !each.is("Dependent") && !each.is("Constant"));
  }

  private static Container.Kind kind(MatlabClass type, Container.Sort sort) {
    return new Container.Kind(
        sort,
        type.name(),
        sort == Container.Sort.HANDLE
            ? List.of()
            : storedProperties(type).map(each -> each.syntax().name()).toList());
  }

  private Container blank(MatlabClass type) {
    Span place = run.in.place();
    List<Datum> values = storedProperties(type).map(this::initial).toList();
    run.algebra.at(place);
    return new Container(kind(type, Container.Sort.OBJECT), Dims.SCALAR, values);
  }

  /**
   * Runs a class's constructor on an object, after those of the superclasses that it does not call
   * itself.
   */
  Datum initialize(MatlabClass type, Datum blank, List<Datum> arguments) {
    Routine constructor = type.constructor().orElse(null);
    Datum object = blank;
    for (Reference base : type.superclasses()) {
      if (base.binding() instanceof Binding.Constructor parent
          && (constructor == null || !callsSuper(constructor, parent.matlabClass()))) {
        object =
            initialize(parent.matlabClass(), object, constructor == null ? arguments : List.of());
      }
    }
    Datum begun = object;
    return constructor == null
        ? begun
        : run.calls
            .inline(
                constructor,
                null,
                arguments,
                1,
                workspace -> workspace.set(constructor.definition().outputs().get(0), begun))
            .get(0);
  }

  private static boolean callsSuper(Routine constructor, MatlabClass base) {
    return constructor.definition().body().stream()
        .flatMap(statement -> statement.children().stream())
        .anyMatch(
            each ->
                each instanceof Expression.SuperCall call
                    && call.base().text().equals(base.name()));
  }

  Datum empty(MatlabClass type, List<Datum> size, Workspace from) {
    Dims dims =
        size.isEmpty() ? Dims.EMPTY : run.calls.builtin("zeros", size, 1, from).get(0).dims();
    if (!dims.isEmpty()) {
      throw run.in.error("an empty array needs an extent of 0");
    } else if (!type.definition().enumerators().isEmpty()) {
      return ((Container) construct(type, List.of())).rearranged(run.in, dims, at -> 0);
    }
    return new Container(
        kind(type, type.inherits("handle") ? Container.Sort.HANDLE : Container.Sort.OBJECT),
        dims,
        List.of());
  }

  Container enumerated(MatlabClass type, ClassDefinition.Enumerator member) {
    Span place = run.in.place();
    List<Datum> arguments = run.expressions.all(member.arguments(), run.objects.outside(type));
    Numbers number =
        ObjectModel.superclasses(type)
            .map(base -> base.text().replace("Simulink.IntEnumType", "int32"))
            .flatMap(base -> NumberClass.named(base).stream())
            .findFirst()
            .filter(base -> arguments.size() == 1)
            .map(
                base ->
                    Casts.to(
                        run.in, run.in.numbers(arguments.get(0), "the value of a member"), base))
            .orElse(null);
    if (type.inherits("handle")) {
      throw run.algebra.error("an enumeration of handles is not supported");
    }
    Datum object = initialize(type, blank(type), number == null ? arguments : List.of());
    run.algebra.at(place);
    return Enumerations.named(run.in, (Container) object, member.name().text(), number);
  }

  /**
   * What is assigned into an array of objects. A value that is no object goes to their constructor.
   */
  Datum elementOf(Datum array, Datum value) {
    return run.objects
        .classOf(array)
        .filter(type -> !array.dims().isEmpty())
        .map(
            type ->
                run.in.split(
                    value, one -> ObjectModel.isObject(one) ? one : construct(type, List.of(one))))
        .orElse(value);
  }

  /**
   * A row of objects like a model, grown to within so many elements of one known index. MATLAB
   * fills the gap with objects made without arguments.
   */
  Datum padded(Datum array, Datum model, List<Datum> subscripts, int gap) {
    MatlabClass type = run.objects.classOf(model).orElse(null);
    if (type == null
        || subscripts.size() != 1
        || !(subscripts.get(0) instanceof Numbers index)
        || !index.dims().isScalar()
        || !index.data().isConstant()) {
      return array;
    }
    Datum grown = array;
    for (int at = array == Opaque.UNSET ? 1 : array.dims().count() + 1;
        at + gap <= run.in.known(index, "an index").number(0);
        at++) {
      grown =
          Storing.write(
              run.in, grown, List.of(Numbers.of(run.algebra, at)), construct(type, List.of()));
    }
    return grown;
  }
}
