package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.builtin.TypeMatch;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.lang.matexpr.value.TypeName.Family;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Picks one of a function's methods by the number and the types of its arguments. */
final class Dispatch {
  /**
   * A method that takes as many arguments as a call has.
   *
   * @param types one for each argument
   * @param isFixed whether it takes them without {@code ...}
   */
  record Candidate<T>(T method, List<TypeName> types, boolean isFixed) {}

  private Dispatch() {}

  static Tree.Function select(
      Elaborator in, Closure closure, List<Value> arguments, boolean hasKeywords, Span site) {
    List<Tree.Function> fitting =
        closure.methods().stream().filter(method -> takes(method, arguments.size())).toList();
    // A call with keywords sees only the methods that take some. If none does, binding says so.
    if (hasKeywords && fitting.stream().anyMatch(Dispatch::takesKeywords)) {
      fitting = fitting.stream().filter(Dispatch::takesKeywords).toList();
    }
    Tree.Function last = closure.methods().get(closure.methods().size() - 1);
    if (fitting.isEmpty()) {
      String counts =
          closure.methods().stream()
              .map(Dispatch::count)
              .distinct()
              .collect(Collectors.joining(" or "));
      String message =
          last.title()
              + " takes "
              + counts
              + (counts.equals("1") ? " argument" : " arguments")
              + ", but is given "
              + arguments.size();
      throw new DiagnosticException(
          Diagnostic.error(site, message).withNote(last.head(), "it is defined here"));
    } else if (fitting.size() == 1) {
      return fitting.get(0);
    }
    List<Candidate<Tree.Function>> all =
        fitting.stream()
            .map(
                method ->
                    new Candidate<>(
                        method,
                        types(in, method, closure.home(), arguments.size()),
                        isFixed(method)))
            .toList();
    in.algebra.at(site);
    return best(in, all, arguments, last.title())
        .orElseThrow(() -> refusal(in.algebra, "no", last.title(), arguments));
  }

  /** What a method asks of each of so many arguments. */
  static List<TypeName> types(Elaborator in, Tree.Function method, Frame home, int count) {
    Frame frame = in.open(method, home);
    new ArgumentBinder(in, method, frame, method.head()).bindTypeVariables();
    List<Tree.Parameter> parameters = method.signature().positional();
    return IntStream.range(0, count)
        .mapToObj(i -> parameters.get(Math.min(i, parameters.size() - 1)).type())
        .map(type -> type == null ? TypeName.ANY : Annotations.type(in, type, frame))
        .toList();
  }

  /** The most specific method that takes the arguments, if any does. */
  static <T> Optional<T> best(
      Elaborator in, List<Candidate<T>> all, List<Value> arguments, String title) {
    Algebra algebra = in.algebra;
    List<Candidate<T>> strict = matching(algebra, all, arguments, false);
    List<Candidate<T>> matching =
        strict.isEmpty() ? matching(algebra, all, arguments, true) : strict;
    // Of equally specific methods the last replaces the others.
    for (int i = matching.size() - 1; i >= 0; i--) {
      Candidate<T> candidate = matching.get(i);
      if (matching.stream().allMatch(other -> isAsSpecific(algebra, candidate, other))) {
        Set<String> guesses =
            match(algebra, candidate, arguments, false).map(TypeMatch::guesses).orElse(Set.of());
        if (!guesses.isEmpty()
            && strict.stream()
                .filter(other -> !other.method().equals(candidate.method()))
                .anyMatch(
                    other ->
                        !match(algebra, other, arguments, false)
                            .orElseThrow()
                            .guesses()
                            .equals(guesses))) {
          in.session.warn(
              Diagnostic.warning(
                      algebra.steps().place(),
                      "whether an array here is static is not known, and Julia may pick another method of "
                          + title)
                  .withHelp("convert it first, as in SVector{3}(v) or Vector(v)"));
        }
        return Optional.of(candidate.method());
      }
    }
    if (matching.isEmpty()) {
      return Optional.empty();
    }
    throw refusal(algebra, "more than one", title, arguments);
  }

  static DiagnosticException refusal(
      Algebra algebra, String count, String title, List<Value> arguments) {
    String given = arguments.stream().map(Value::describe).collect(Collectors.joining(", "));
    return algebra.error(
        count + " method of " + title + " takes " + (given.isEmpty() ? "no arguments" : given));
  }

  private static long required(Tree.Function method) {
    return method.signature().positional().stream()
        .filter(parameter -> parameter.defaultValue() == null && !parameter.takesRest())
        .count();
  }

  static boolean isFixed(Tree.Function method) {
    return method.signature().positional().stream().noneMatch(Tree.Parameter::takesRest);
  }

  static boolean takesKeywords(Tree.Function method) {
    return !method.signature().keywords().isEmpty();
  }

  static boolean takes(Tree.Function method, int count) {
    return required(method) <= count
        && (count <= method.signature().positional().size() || !isFixed(method));
  }

  private static String count(Tree.Function method) {
    int most = method.signature().positional().size();
    if (!isFixed(method)) {
      return "at least " + required(method);
    }
    return required(method) == most ? Integer.toString(most) : required(method) + " to " + most;
  }

  private static <T> List<Candidate<T>> matching(
      Algebra algebra, List<Candidate<T>> all, List<Value> arguments, boolean loose) {
    return all.stream()
        .filter(candidate -> match(algebra, candidate, arguments, loose).isPresent())
        .toList();
  }

  private static Optional<TypeMatch> match(
      Algebra algebra, Candidate<?> candidate, List<Value> arguments, boolean loose) {
    TypeMatch match = new TypeMatch(algebra, loose);
    boolean fits =
        IntStream.range(0, arguments.size())
            .allMatch(i -> match.accepts(candidate.types().get(i), arguments.get(i)));
    return fits && (loose || match.isConsistent()) ? Optional.of(match) : Optional.empty();
  }

  /**
   * Between the same types, the method that ties more of them together and has no {@code ...} wins.
   */
  private static boolean isAsSpecific(Algebra algebra, Candidate<?> a, Candidate<?> b) {
    if (!isWithin(algebra, a, b)) {
      return false;
    }
    return !isWithin(algebra, b, a)
        || (ties(a) == ties(b) ? a.isFixed() || !b.isFixed() : ties(a) > ties(b));
  }

  private static boolean isWithin(Algebra algebra, Candidate<?> a, Candidate<?> b) {
    return IntStream.range(0, a.types().size())
        .allMatch(i -> isWithin(algebra, a.types().get(i).bound(), b.types().get(i).bound()));
  }

  /**
   * Both types have taken one value, so of two array types the narrower kind is the more specific.
   */
  private static boolean isWithin(Algebra algebra, TypeName a, TypeName b) {
    if (a.family() != b.family() && a.family() != Family.UNION && a.family().isWithin(b.family())) {
      return true;
    }
    return new TypeMatch(algebra, false).isWithin(a, b);
  }

  /** How many times a signature repeats a variable. */
  private static long ties(Candidate<?> candidate) {
    List<String> names = candidate.types().stream().flatMap(Dispatch::variables).toList();
    return names.size() - names.stream().distinct().count();
  }

  private static Stream<String> variables(Value part) {
    if (!(part instanceof TypeName type)) {
      return Stream.empty();
    }
    return type.family() == Family.VARIABLE && !type.name().equals(TypeName.UNNAMED)
        ? Stream.of(type.name())
        : type.parameters().stream().flatMap(Dispatch::variables);
  }
}
