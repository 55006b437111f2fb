package dev.loopless.lang.matlab.elaborate;

import dev.loopless.front.flow.Slot;
import dev.loopless.lang.matlab.resolve.Binding;
import dev.loopless.lang.matlab.resolve.MatlabClass;
import dev.loopless.lang.matlab.resolve.Reference;
import dev.loopless.lang.matlab.resolve.Routine;
import dev.loopless.lang.matlab.syntax.ClassDefinition;
import dev.loopless.lang.matlab.syntax.Declaration;
import dev.loopless.lang.matlab.syntax.DottedName;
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
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the objects of users' classes, and finds their properties and methods. */
final class ObjectModel {
  /** The built-in superclasses that add nothing which we would have to provide unasked. */
  private static final Set<String> MARKERS =
      Set.of("handle", "matlab.mixin.Heterogeneous", "matlab.mixin.CustomDisplay");

  private record Property(MatlabClass owner, ClassDefinition.Property syntax) {
    boolean is(String attribute) {
      return syntax.attributes().has(attribute);
    }
  }

  private final Interpretation run;
  private final Map<String, Optional<MatlabClass>> classes = new HashMap<>();
  private final Map<List<String>, Optional<Binding>> folderMethods = new HashMap<>();

  /** As in MATLAB, each default is evaluated once. */
  private final Map<Span, Datum> defaults = new HashMap<>();

  /** The handle objects so far, and those of them that defaults have made. */
  private final List<Identity> handles = new ArrayList<>();

  private final Set<Identity> ofDefaults = new HashSet<>();

  ObjectModel(Interpretation run) {
    this.run = run;
  }

  static boolean isObject(Datum value) {
    return value instanceof Container container && container.isObject();
  }

  Optional<MatlabClass> classOf(Datum value) {
    return isObject(value)
        ? classes.computeIfAbsent(value.className(), run.names::classNamed)
        : Optional.empty();
  }

  Optional<MatlabClass.Member> method(Datum value, String name) {
    return classOf(value).flatMap(type -> type.method(name));
  }

  /**
   * The method that a call with these arguments means, if any. The leftmost object decides, unless
   * another's class calls it inferior. A static method is reached only by a dot.
   */
  Optional<Binding> dispatch(String name, List<Datum> arguments) {
    Datum chief =
        arguments.stream()
            .filter(ObjectModel::isObject)
            .reduce((a, b) -> outranks(b, a) ? b : a)
            .orElse(null);
    if (chief != null) {
      return method(chief, name)
          .filter(member -> !member.attributes().has("Static"))
          .map(MatlabClass.Member::binding);
    }
    return (arguments.isEmpty() || arguments.get(0).isUndecided())
        ? Optional.empty()
        : folderMethods.computeIfAbsent(
            List.of(arguments.get(0).className(), name),
            key -> run.names.folderMethod(key.get(0), name));
  }

  private boolean outranks(Datum object, Datum other) {
    return classOf(object)
        .flatMap(type -> type.definition().attributes().value("InferiorClasses"))
        .filter(list -> List.of(list.split("[^\\w.]+")).contains(other.className()))
        .isPresent();
  }

  /** A class's own methods index its objects in the plain way. */
  boolean overloads(Datum value, String method, Workspace from) {
    return method(value, method).isPresent()
        && from.function().flatMap(Routine::className).filter(ancestry(value)::contains).isEmpty();
  }

  /** The names of an object's class and of all above it. */
  List<String> ancestry(Datum value) {
    return Stream.concat(
            Stream.of(value.className()),
            classOf(value).stream().flatMap(ObjectModel::superclasses).map(DottedName::text))
        .toList();
  }

  private static Stream<DottedName> superclasses(MatlabClass type) {
    return type.lineage().stream().flatMap(each -> each.definition().superclasses().stream());
  }

  private static Stream<Property> properties(MatlabClass type) {
    return type.lineage().stream()
        .flatMap(
            owner ->
                owner.definition().properties().stream().map(each -> new Property(owner, each)))
        .filter(each -> !each.is("Abstract"));
  }

  private static Optional<Property> property(MatlabClass type, String name) {
    return properties(type).filter(each -> each.syntax.name().equals(name)).findFirst();
  }

  List<String> propertyNames(Datum value) {
    return classOf(value).stream()
        .flatMap(ObjectModel::properties)
        .map(each -> each.syntax.name())
        .toList();
  }

  /** What one struct or object stores under a name, or no value. */
  static Datum stored(Container one, String name) {
    Container fields =
        one.kind().sort() == Container.Sort.HANDLE
            ? ((Identity) one.items().get(0)).properties()
            : one;
    return fields.hasField(name) ? fields.field(0, name) : Opaque.UNSET;
  }

  private Workspace outside(MatlabClass type) {
    return new Workspace(run, type.scope(), null, null);
  }

  private Datum initial(Property property) {
    Declaration line = property.syntax.declaration();
    Datum known = defaults.get(line.span());
    if (known == null) {
      Workspace workspace = outside(property.owner);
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
    superclasses(type)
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
    MatlabClass type = classOf(object).orElseThrow();
    List<Datum> values =
        storedProperties(type)
            .map(
                each -> each.is("NonCopyable") ? initial(each) : stored(object, each.syntax.name()))
            .toList();
    return newHandle(type, new Container(kind(type, Container.Sort.OBJECT), Dims.SCALAR, values));
  }

  private static Stream<Property> storedProperties(MatlabClass type) {
    return properties(type).filter(each -> !each.is("Dependent") && !each.is("Constant"));
  }

  private static Container.Kind kind(MatlabClass type, Container.Sort sort) {
    return new Container.Kind(
        sort,
        type.name(),
        sort == Container.Sort.HANDLE
            ? List.of()
            : storedProperties(type).map(each -> each.syntax.name()).toList());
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
  private Datum initialize(MatlabClass type, Datum blank, List<Datum> arguments) {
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

  List<Datum> callSuper(
      Expression.SuperCall call, List<Datum> arguments, int outputs, Workspace workspace) {
    String name = call.name().text();
    MatlabClass base = run.names.classNamed(call.base().text()).orElse(null);
    if (workspace.get(name) != Opaque.UNSET) {
      Datum object =
          base == null ? workspace.get(name) : initialize(base, workspace.get(name), arguments);
      workspace.set(call.name(), object);
      return outputs == 0 ? List.of() : List.of(object);
    }
    MatlabClass.Member member =
        Optional.ofNullable(base)
            .flatMap(type -> type.method(name))
            .orElseThrow(
                () ->
                    run.algebra.error(
                        call.base().text() + " has no method " + name + " that loopless knows"));
    return invoke(member, name, arguments, outputs, workspace);
  }

  private List<Datum> invoke(
      MatlabClass.Member method, String name, List<Datum> arguments, int outputs, Workspace from) {
    return run.calls.call(
        new Reference(method.binding(), name, 0, false), arguments, outputs, from);
  }

  /** {@code Class.name}, with the links after it. */
  List<Datum> staticMember(
      MatlabClass type, String name, List<Link> rest, int outputs, Workspace from) {
    Optional<Datum> value =
        property(type, name)
            .filter(each -> each.is("Constant"))
            .map(this::initial)
            .or(
                () ->
                    type.definition().enumerators().stream()
                        .filter(each -> each.name().text().equals(name))
                        .findFirst()
                        .map(each -> enumerated(type, each)));
    if (value.isPresent()) {
      return run.reader.follow(value.get(), rest, outputs, from);
    }
    MatlabClass.Member method =
        type.method(name).filter(each -> each.attributes().has("Static")).orElse(null);
    if (method == null && !name.equals("empty")) {
      throw run.in.error(type.name() + " has no constant or static method " + name);
    }
    return run.reader.call(
        (arguments, asked) ->
            method != null
                ? invoke(method, name, arguments, asked, from)
                : List.of(empty(type, arguments, from)),
        rest,
        outputs,
        from);
  }

  private Datum empty(MatlabClass type, List<Datum> size, Workspace from) {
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

  private Container enumerated(MatlabClass type, ClassDefinition.Enumerator member) {
    Span place = run.in.place();
    List<Datum> arguments = run.expressions.all(member.arguments(), outside(type));
    Numbers number =
        superclasses(type)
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

  /** {@code objects.name}, with the links after it. */
  List<Datum> member(Container objects, String name, List<Link> rest, int outputs, Workspace from) {
    MatlabClass type = classOf(objects).orElseThrow();
    Property property = property(type, name).orElse(null);
    if (property != null) {
      return run.reader.followAll(
          IntStream.range(0, objects.dims().count())
              .mapToObj(at -> get((Container) objects.element(run.in, at), property, from))
              .toList(),
          rest,
          outputs,
          from);
    }
    MatlabClass.Member method =
        type.method(name)
            .orElseThrow(
                () ->
                    run.algebra.error(
                        type.name()
                            + " has no property or method "
                            + name
                            + " that loopless knows"));
    return run.reader.call(
        (arguments, asked) ->
            invoke(
                method,
                name,
                method.attributes().has("Static")
                    ? arguments
                    : Stream.concat(Stream.of(objects), arguments.stream()).toList(),
                asked,
                from),
        rest,
        outputs,
        from);
  }

  /** A property's {@code get} or {@code set} method, unless that is where the code lies. */
  private Optional<MatlabClass.Member> accessor(Container object, String name, Workspace from) {
    return method(object, name)
        .filter(
            member ->
                !(member.binding() instanceof Binding.Function function
                    && function.routine().equals(from.routine)));
  }

  private Datum get(Container object, Property property, Workspace from) {
    String name = property.syntax.name();
    return accessor(object, "get." + name, from)
        .map(getter -> invoke(getter, name, List.of(object), 1, from).get(0))
        .orElseGet(
            () ->
                property.is("Constant")
                    ? initial(property)
                    : run.defined(
                        stored(object, name),
                        () -> "the property " + name + " is used before it is assigned"));
  }

  /**
   * An object after a change to a property, which may need its old value. A handle stays itself.
   */
  Datum assign(
      Container object,
      String name,
      boolean needsOld,
      UnaryOperator<Datum> change,
      Workspace from) {
    MatlabClass type = classOf(object).orElseThrow();
    Property property =
        property(type, name)
            .filter(each -> !each.is("Constant") && object.dims().isScalar())
            .orElseThrow(
                () ->
                    run.in.error(
                        "cannot assign the property " + name + " of " + object.describe()));
    Datum old = needsOld ? get(object, property, from) : Opaque.UNSET;
    Datum changed = change.apply(old);
    if (old instanceof Container holder
        && holder.kind().sort() == Container.Sort.HANDLE
        && holder.equals(changed)) {
      return object;
    }
    Datum value =
        run.validation.checked(property.syntax.declaration(), changed, outside(property.owner));
    Identity identity = type.inherits("handle") ? (Identity) object.items().get(0) : null;
    MatlabClass.Member setter = accessor(object, "set." + name, from).orElse(null);
    if (setter != null) {
      List<Datum> results =
          invoke(setter, name, List.of(object, value), identity == null ? 1 : 0, from);
      return identity == null ? results.get(0) : object;
    } else if (property.is("Dependent")) {
      throw run.in.error("the dependent property " + name + " has no set method");
    } else if (identity == null) {
      return object.withField(run.in, 0, name, value);
    } else if (ofDefaults.contains(identity)) {
      throw run.algebra.error(
          "changing a handle object that is the default of a property is not supported, since MATLAB shares it between all objects and all calls",
          "make the " + type.name() + " in the constructor");
    }
    run.in.flow.assign(
        identity.slot(),
        new Slot.Content(identity.properties().withField(run.in, 0, name, value), null));
    return object;
  }

  /**
   * What is assigned into an array of objects. A value that is no object goes to their constructor.
   */
  Datum elementOf(Datum array, Datum value) {
    return classOf(array)
        .filter(type -> !array.dims().isEmpty())
        .map(
            type -> run.in.split(value, one -> isObject(one) ? one : construct(type, List.of(one))))
        .orElse(value);
  }

  /**
   * A row of objects like a model, grown to within so many elements of one known index. MATLAB
   * fills the gap with objects made without arguments.
   */
  Datum padded(Datum array, Datum model, List<Datum> subscripts, int gap) {
    MatlabClass type = classOf(model).orElse(null);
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
