package dev.loopless.lang.matlab.elaborate;

import dev.loopless.front.flow.Slot;
import dev.loopless.lang.matlab.resolve.Binding;
import dev.loopless.lang.matlab.resolve.MatlabClass;
import dev.loopless.lang.matlab.resolve.Reference;
import dev.loopless.lang.matlab.resolve.Routine;
import dev.loopless.lang.matlab.syntax.ClassDefinition;
import dev.loopless.lang.matlab.syntax.DottedName;
import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Identity;
import dev.loopless.lang.matlab.value.Opaque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the properties and methods of users' objects. */
final class ObjectModel {
  record Property(MatlabClass owner, ClassDefinition.Property syntax) {
    boolean is(String attribute) {
      return syntax.attributes().has(attribute);
    }
  }

  private final Interpretation run;
  private final Map<String, Optional<MatlabClass>> classes = new HashMap<>();
  private final Map<List<String>, Optional<Binding>> folderMethods = new HashMap<>();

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

  static Stream<DottedName> superclasses(MatlabClass type) {
    return type.lineage().stream().flatMap(each -> each.definition().superclasses().stream());
  }

  static Stream<Property> properties(MatlabClass type) {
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

  Workspace outside(MatlabClass type) {
    return new Workspace(run, type.scope(), null, null);
  }

  List<Datum> callSuper(
      Expression.SuperCall call, List<Datum> arguments, int outputs, Workspace workspace) {
    String name = call.name().text();
    MatlabClass base = run.names.classNamed(call.base().text()).orElse(null);
    if (workspace.get(name) != Opaque.UNSET) {
      Datum object =
          base == null
              ? workspace.get(name)
              : run.maker.initialize(base, workspace.get(name), arguments);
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
            .map(run.maker::initial)
            .or(
                () ->
                    type.definition().enumerators().stream()
                        .filter(each -> each.name().text().equals(name))
                        .findFirst()
                        .map(each -> run.maker.enumerated(type, each)));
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
                : List.of(run.maker.empty(type, arguments, from)),
        rest,
        outputs,
        from);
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
                    ? run.maker.initial(property)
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
    } else if (run.maker.isOfDefault(identity)) {
      throw run.algebra.error(
          "changing a handle object that is the default of a property is not supported, since MATLAB shares it between all objects and all calls",
          "make the " + type.name() + " in the constructor");
    }
    run.in.flow.assign(
        identity.slot(),
        new Slot.Content(identity.properties().withField(run.in, 0, name, value), null));
    return object;
  }
}
