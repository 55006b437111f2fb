package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.builtin.Builtin;
import dev.loopless.lang.matexpr.builtin.Builtins;
import dev.loopless.lang.matexpr.builtin.TypeMatch;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.Struct;
import dev.loopless.lang.matexpr.value.StructType;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Defines types, and calls the constructors and the other methods that a program adds for them. */
final class Structs {

  private final Elaborator in;

  Structs(Elaborator in) {
    this.in = in;
  }

  Value define(Tree.TypeDefinition source, Frame frame) {
    Tree.Signature layout = source.layout().signature();
    Frame inner = in.open(source.layout(), frame);
    new ArgumentBinder(in, source.layout(), inner, source.span()).bindTypeVariables();
    Tree above = layout.resultType();
    TypeName supertype = typeOf(above, inner);
    if (above != null && !canHoldStructs(supertype)) {
      throw in.algebra
          .at(above.span())
          .error(
              "a supertype is an abstract type: one of the program's own, Number, or an array type such as StaticVector");
    }
    StructType type =
        new StructType(
            source,
            layout.typeVariables().stream()
                .map(variable -> typeOf(variable.name(), inner))
                .toList(),
            layout.keywords().stream().map(field -> typeOf(field.type(), inner)).toList(),
            supertype);
    in.names.define(source.name(), new Slot.Content(type.bare(), null), frame);
    Frame withNew = frameWithNew(type, List.of());
    source.constructors().forEach(constructor -> in.execute(constructor, withNew));
    return Value.Singleton.NOTHING;
  }

  private static boolean canHoldStructs(TypeName type) {
    StructType own = type.definition();
    return own == null
        ? type.name()
            .matches("Any|Function|Number|Real|FieldVector|(Abstract|Static)(Vector|Matrix|Array)")
        : own.isAbstract();
  }

  private TypeName typeOf(@Nullable Tree annotation, Frame frame) {
    return annotation == null ? TypeName.ANY : Annotations.type(in, annotation, frame);
  }

  /**
   * Adds a method to a built-in or a type, or without an owner to whatever its first parameter
   * takes.
   */
  Value add(@Nullable Value owner, Tree.Function method, Frame frame) {
    AddedMethods added = in.session.addedMethods();
    Closure closure = new Closure(List.of(method), frame, null);
    if (owner instanceof TypeName type && type.definition() != null) {
      added.of(type.definition()).add(closure);
      return Value.Singleton.NOTHING;
    }
    List<TypeName> types =
        Dispatch.types(in, method, frame, method.signature().positional().size());
    Algebra algebra = in.algebra.at(method.head());
    if (owner != null && !(owner instanceof Builtin)) {
      throw algebra.error(
          "methods can be added only to a built-in function or to a type of the program's own");
    } else if (types.stream().noneMatch(type -> type.mentions(part -> part.definition() != null))) {
      throw algebra.error(
          "a method for a built-in must take a type of the program's own",
          "give the function a name of its own");
    }
    (owner instanceof Builtin builtin ? added.of(builtin) : added.ofCallees()).add(closure);
    return Value.Singleton.NOTHING;
  }

  /** Calls the method that the program has added to a built-in for these arguments, if it has. */
  Optional<Value> callAdded(Builtin builtin, List<Value> arguments, Map<String, Value> keywords) {
    List<Closure> methods = in.session.addedMethods().of(builtin);
    return methods.isEmpty()
        ? Optional.empty()
        : best(candidates(methods, arguments, keywords), arguments, builtin.name())
            .map(Supplier::get);
  }

  Value call(String builtin, Value... arguments) {
    return in.calls.apply(Builtins.get(builtin), List.of(arguments), Map.of());
  }

  /** Calls an object or a built-in type, if the program has given it a method that fits. */
  Optional<Value> callObject(Value callee, List<Value> arguments, Map<String, Value> keywords) {
    List<Closure> methods = in.session.addedMethods().ofCallees();
    if (methods.isEmpty()) {
      return Optional.empty();
    }
    List<Value> all = withCallee(callee, arguments);
    return best(candidates(methods, all, keywords), all, callee.describe()).map(Supplier::get);
  }

  /** {@code T(arguments)}, for a type of the program's own. */
  Value construct(TypeName type, List<Value> arguments, Map<String, Value> keywords) {
    StructType struct = Objects.requireNonNull(type.definition());
    if (type.family() == Family.NEW) {
      return make(struct, type.parameters(), arguments);
    }
    List<Value> all = withCallee(type, arguments);
    List<Dispatch.Candidate<Supplier<Value>>> candidates = new ArrayList<>();
    List<Dispatch.Candidate<Supplier<Value>>> named = defaults(type, arguments, keywords);
    if (type.parameters().isEmpty()) {
      named.addAll(candidates(in.session.addedMethods().of(struct), arguments, keywords));
    }
    for (Dispatch.Candidate<Supplier<Value>> each : named) {
      // The type is spelt with free parameters, as an outer constructor's Point{T} is.
      TypeName self =
          type.with(List.copyOf(struct.variables().subList(0, type.parameters().size())));
      List<TypeName> types =
          Stream.concat(Stream.of(TypeName.ofValue(self)), each.types().stream()).toList();
      candidates.add(new Dispatch.Candidate<>(each.method(), types, each.isFixed()));
    }
    candidates.addAll(candidates(in.session.addedMethods().ofCallees(), all, keywords));
    Optional<Supplier<Value>> best = best(candidates, all, type.name());
    if (best.isPresent()) {
      return best.get().get();
    } else if (arguments.size() == 1
        && (arguments.get(0).isTuple()
            || (arguments.get(0) instanceof Matrix m && m.size() > 1)
            || (arguments.get(0) instanceof Struct s && s.isVector()))
        && new TypeMatch(in.algebra, false)
            .isWithin(type, TypeName.of("FieldVector", Family.STATIC_VECTOR))) {
      return construct(type, arguments.get(0).items(in.algebra), keywords);
    } else if (!keywords.isEmpty() && !struct.source().hasKeywords()) {
      throw in.algebra.error(
          "no constructor of " + type.name() + " takes these keywords",
          "write @kwdef before the struct");
    }
    throw Dispatch.refusal(in.algebra, "no", type.name(), arguments)
        .noted(struct.span(), "it is defined here");
  }

  /** The constructors that Julia and {@code @kwdef} supply. */
  private List<Dispatch.Candidate<Supplier<Value>>> defaults(
      TypeName type, List<Value> arguments, Map<String, Value> keywords) {
    StructType struct = Objects.requireNonNull(type.definition());
    List<Dispatch.Candidate<Supplier<Value>>> all = new ArrayList<>();
    if (struct.source().hasKeywords() && arguments.isEmpty() && !struct.fields().isEmpty()) {
      all.add(new Dispatch.Candidate<>(() -> fromKeywords(type, keywords), List.of(), true));
    }
    if (struct.isAbstract()
        || !struct.source().constructors().isEmpty()
        || !keywords.isEmpty()
        || arguments.size() != struct.fields().size()) {
      return all;
    }
    Supplier<Value> converting = () -> make(struct, type.parameters(), arguments);
    if (type.parameters().size() == struct.variables().size()) {
      all.add(
          new Dispatch.Candidate<>(
              converting, Collections.nCopies(arguments.size(), TypeName.ANY), true));
    }
    if (type.parameters().isEmpty()) {
      all.add(
          new Dispatch.Candidate<>(
              struct.variables().isEmpty()
                  ? converting
                  : () -> make(struct, inferred(struct, arguments), arguments),
              struct.fieldTypes(type),
              true));
    }
    return all;
  }

  private Value fromKeywords(TypeName type, Map<String, Value> keywords) {
    StructType struct = Objects.requireNonNull(type.definition());
    Span site = in.algebra.steps().place();
    Tree.Function layout = struct.source().layout();
    Frame frame = in.open(layout, in.session.globals());
    List<Value> fields = new ArgumentBinder(in, layout, frame, site).bindFields(type, keywords);
    in.algebra.at(site);
    return construct(type, fields, Map.of());
  }

  /** The parameters of a struct, from the values of its fields. */
  private List<Value> inferred(StructType struct, List<Value> values) {
    TypeMatch match = new TypeMatch(in.algebra, true);
    List<TypeName> types = struct.fieldTypes(struct.bare());
    IntStream.range(0, values.size()).forEach(i -> match.accepts(types.get(i), values.get(i)));
    if (!match.isConsistent()) {
      throw in.algebra.error(
          "the fields of " + struct.name() + " give one parameter different types",
          "write floats throughout, or name the type, as in " + struct.name() + "{Float64}(…)");
    }
    return struct.variables().stream()
        .map(variable -> match.variable(variable.name()))
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow)
        .toList();
  }

  /**
   * What {@code new} does: converts each value to its field's type. A field without a value cannot
   * be read.
   */
  private Value make(StructType struct, List<Value> parameters, List<Value> given) {
    Algebra algebra = in.algebra;
    if (parameters.size() != struct.variables().size()) {
      throw algebra.error(
          struct.name()
              + " needs its parameter "
              + struct.variables().get(parameters.size()).name()
              + " here, in braces");
    } else if (given.size() > struct.fields().size()) {
      throw algebra.error(
          struct.name()
              + " has "
              + struct.fields().size()
              + " fields, but is given "
              + given.size());
    }
    TypeName type = struct.bare().with(parameters);
    for (int i = 0; i < parameters.size(); i++) {
      TypeName variable = struct.variables().get(i);
      if (parameters.get(i) instanceof TypeName actual
          && !new TypeMatch(algebra, true).isWithin(actual, variable)) {
        throw algebra.error(
            "the parameter "
                + variable.name()
                + " of "
                + struct.name()
                + " lies within "
                + variable.bound().name()
                + ", but is "
                + actual.name());
      }
    }
    List<Value> values = new ArrayList<>();
    for (TypeName field : struct.fieldTypes(type)) {
      int at = values.size();
      values.add(
          at < given.size()
              ? call("convert", field, given.get(at))
              : new Value.Conflict(
                  algebra
                      .error(
                          "the field " + struct.fields().get(at) + " is read before it is assigned")
                      .diagnostics()));
    }
    return Struct.of(type, values);
  }

  /**
   * In an inner constructor {@code Point{T}(…)}, a bare {@code new} has the parameters of the call.
   */
  private Closure withNew(Closure method, List<Value> arguments) {
    if (method.methods().get(0).name() == null
        && !arguments.isEmpty()
        && arguments.get(0) instanceof TypeName called
        && called.definition() != null
        && called.definition().source().constructors().stream()
            .anyMatch(inner -> inner.span().equals(method.methods().get(0).span()))) {
      return new Closure(
          method.methods(), frameWithNew(called.definition(), called.parameters()), null);
    }
    return method;
  }

  private Frame frameWithNew(StructType type, List<Value> parameters) {
    Frame frame = in.open(type.source(), in.session.globals());
    frame.slots.get(0).content =
        new Slot.Content(new TypeName(type.name(), Family.NEW, parameters, type), null);
    return frame;
  }

  private static List<Value> withCallee(Value callee, List<Value> arguments) {
    return Stream.concat(Stream.of(callee), arguments.stream()).toList();
  }

  private Optional<Supplier<Value>> best(
      List<Dispatch.Candidate<Supplier<Value>>> candidates, List<Value> arguments, String title) {
    return Dispatch.best(in, candidates, arguments, title);
  }

  private List<Dispatch.Candidate<Supplier<Value>>> candidates(
      List<Closure> methods, List<Value> arguments, Map<String, Value> keywords) {
    Span site = in.algebra.steps().place();
    List<Dispatch.Candidate<Supplier<Value>>> candidates = new ArrayList<>();
    for (Closure closure : methods) {
      Tree.Function method = closure.methods().get(0);
      if (Dispatch.takes(method, arguments.size())
          && (keywords.isEmpty() || Dispatch.takesKeywords(method))) {
        candidates.add(
            new Dispatch.Candidate<>(
                () -> in.calls.apply(withNew(closure, arguments), arguments, keywords),
                Dispatch.types(in, method, closure.home(), arguments.size()),
                Dispatch.isFixed(method)));
      }
    }
    in.algebra.at(site);
    return candidates;
  }
}
