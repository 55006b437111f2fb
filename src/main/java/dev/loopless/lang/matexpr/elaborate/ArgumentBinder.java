package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Aliasing;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.builtin.TypeMatch;
import dev.loopless.lang.matexpr.syntax.Declarations;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.ArraySorts;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Pairs;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import dev.loopless.source.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds the arguments of one call, and holds them to their annotations and declarations. */
final class ArgumentBinder {
  private final Elaborator in;
  private final Tree.Function method;
  private final Frame frame;
  private final Span site;

  ArgumentBinder(Elaborator in, Tree.Function method, Frame frame, Span site) {
    this.in = in;
    this.method = method;
    this.frame = frame;
    this.site = site;
  }

  static Tree.@Nullable Declaration declarationOf(Tree.Function function, String argument) {
    return function.declarations().stream()
        .filter(line -> line.dimensions() != null && line.name().text().equals(argument))
        .findFirst()
        .orElse(null);
  }

  /** Lets each name after {@code where} stand for itself, until an argument gives it a meaning. */
  void bindTypeVariables() {
    for (Tree.TypeVariable variable : method.signature().typeVariables()) {
      List<Value> bound =
          variable.bound() == null
              ? List.of()
              : List.of(Annotations.type(in, variable.bound(), frame));
      define(
          variable.name(), new TypeName(variable.name().text(), TypeName.Family.VARIABLE, bound));
    }
  }

  /** Returns the positional arguments as the function sees them. */
  List<Value> bind(List<Value> arguments, Map<String, Value> keywords) {
    Tree.Signature signature = method.signature();
    Map<String, Value> unknown = unknown(keywords, method.title());
    bindTypeVariables();
    TypeMatch match = new TypeMatch(in.algebra, true);
    List<Tree.Parameter> parameters = signature.parameters();
    List<Value> values = new ArrayList<>();
    for (Tree.Parameter parameter : parameters) {
      int index = values.size();
      boolean isPositional = index < signature.positional().size();
      Value value;
      if (parameter.takesRest()) {
        value =
            isPositional
                ? Items.tuple(
                    arguments.stream()
                        .skip(index)
                        .map(given -> annotated(parameter, given, match))
                        .toList())
                : new Pairs(Pairs.tupleOf(unknown));
      } else {
        Value given =
            !isPositional
                ? keywords.get(nameOf(parameter))
                : index < arguments.size() ? arguments.get(index) : null;
        if (given == null) {
          defineVariables(match);
        }
        value =
            annotated(
                parameter, given != null ? given : byDefault(parameter, method.title()), match);
      }
      values.add(value);
      define(parameter.target(), value);
    }
    defineVariables(match);
    for (int i = 0; i < parameters.size() && !method.declarations().isEmpty(); i++) {
      Tree.Declaration declaration = declarationOf(method, nameOf(parameters.get(i)));
      if (declaration != null) {
        Matrix matrix = declared(declaration, values.get(i));
        if (!matrix.equals(values.set(i, matrix))) {
          define(parameters.get(i).target(), matrix);
        }
      }
    }
    return values.subList(0, signature.positional().size());
  }

  private void defineVariables(TypeMatch match) {
    for (Tree.TypeVariable variable : method.signature().typeVariables()) {
      match.variable(variable.name().text()).ifPresent(value -> define(variable.name(), value));
    }
  }

  /**
   * The fields of a {@code @kwdef} struct, from keywords and defaults, before they are converted.
   */
  List<Value> bindFields(TypeName type, Map<String, Value> keywords) {
    unknown(keywords, type.name());
    bindTypeVariables();
    for (int i = 0; i < type.parameters().size(); i++) {
      define(method.signature().typeVariables().get(i).name(), type.parameters().get(i));
    }
    List<Value> values = new ArrayList<>();
    for (Tree.Parameter field : method.signature().keywords()) {
      Value given = keywords.get(nameOf(field));
      values.add(given != null ? given : byDefault(field, type.name()));
      define(field.target(), values.get(values.size() - 1));
    }
    return values;
  }

  private static String nameOf(Tree.Parameter parameter) {
    return parameter.target() instanceof Tree.Name name
        ? name.text()
        : parameter.target().span().text();
  }

  private void define(Tree target, Value value) {
    in.assignments.bind(
        target instanceof Tree.Splat rest ? rest.items() : target,
        new Slot.Content(value, in.flow.lineage),
        frame);
  }

  /** The keywords that no parameter names, which are refused unless one takes the rest. */
  private Map<String, Value> unknown(Map<String, Value> given, String title) {
    List<Tree.Parameter> parameters = method.signature().keywords();
    List<String> known = parameters.stream().map(ArgumentBinder::nameOf).toList();
    Map<String, Value> unknown = new LinkedHashMap<>(given);
    known.forEach(unknown::remove);
    if (!unknown.isEmpty() && parameters.stream().noneMatch(Tree.Parameter::takesRest)) {
      String keyword = unknown.keySet().iterator().next();
      Diagnostic error = Diagnostic.error(site, title + " has no keyword argument " + keyword);
      throw new DiagnosticException(Spelling.suggest(error, keyword, known));
    }
    return unknown;
  }

  private Value byDefault(Tree.Parameter parameter, String title) {
    if (parameter.defaultValue() == null) {
      throw new DiagnosticException(
          site, title + " needs the keyword argument " + nameOf(parameter));
    }
    return in.evaluate(parameter.defaultValue(), frame);
  }

  private Value annotated(Tree.Parameter parameter, Value given, TypeMatch match) {
    Tree annotation = parameter.type();
    if (annotation == null) {
      return given;
    }
    TypeName type = Annotations.type(in, annotation, frame);
    Algebra algebra = in.algebra.at(site);
    // A kernel converts, as its C function does.
    boolean widens = method.isKernel() && type.dtype(algebra.floatType()) == algebra.floatType();
    Value value =
        widens && given instanceof Matrix matrix
            ? Conversions.convert(algebra, matrix, algebra.floatType())
            : given;
    if (method.isKernel()
        && value instanceof Matrix array
        && array.isArray()
        && ArraySorts.of(type) != Aliasing.Sort.UNKNOWN
        && ArraySorts.of(type) != array.aliasing().sort()) {
      value = array.shared(Aliasing.fresh(ArraySorts.of(type)).wrapped(array.aliasing().wrapper()));
    }
    if (!match.accepts(type, value)) {
      String message =
          "the argument "
              + nameOf(parameter)
              + " of "
              + method.title()
              + " must be "
              + annotation.span().text()
              + ", but is "
              + value.describe();
      throw new DiagnosticException(
          Diagnostic.error(site, message).withNote(annotation.span(), "it is annotated here"));
    }
    return value;
  }

  /** The shape that a declaration gives. */
  Shape shape(Tree.Declaration declaration) {
    Tree dimensions = Objects.requireNonNull(declaration.dimensions());
    Value value = in.evaluate(dimensions, frame);
    List<Value> sizes = value instanceof Items tuple ? tuple.values() : List.of(value);
    if (sizes.isEmpty()
        || sizes.stream()
            .anyMatch(size -> Conversions.integer(in.algebra, size, "a dimension") < 1)) {
      throw in.algebra.error("dimensions are positive integers: n, (n,) or (rows, cols)");
    }
    Shape shape = Conversions.shape(in.algebra, sizes);
    Structure structure = declaration.structure();
    if (!shape.isSquare() && structure != Structure.DENSE && structure != Structure.ZERO) {
      throw in.algebra
          .at(declaration.span())
          .error(Declarations.spelling(structure) + " needs a square matrix, but this is " + shape);
    } else if (declaration.packed()
        && Set.of(Structure.DENSE, Structure.ZERO, Structure.IDENTITY).contains(structure)) {
      throw in.algebra
          .at(declaration.span())
          .error("Packed() needs a Symmetric(), Diagonal() or triangular structure");
    }
    return shape;
  }

  private Matrix declared(Tree.Declaration declaration, Value value) {
    Shape shape = shape(declaration);
    Algebra algebra = in.algebra.at(site);
    String subject = "the argument " + declaration.name().text() + " of " + method.title();
    Matrix matrix = Conversions.sized(algebra, value, shape, subject);
    Optional<String> problem =
        matrix.shape().equals(shape)
            ? Promises.breach(algebra, matrix, declaration.structure())
            : Optional.of("is declared " + shape + ", but is " + Matrix.describe(matrix.shape()));
    if (problem.isPresent()) {
      throw new DiagnosticException(
          Diagnostic.error(site, subject + " " + problem.get())
              .withNote(declaration.span(), declaration.name().text() + " is declared here"));
    }
    return Promises.applied(algebra, matrix, declaration.structure());
  }
}
