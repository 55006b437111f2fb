package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.builtin.TypeMatch;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Picks one of a function's methods by the number and the types of its arguments. */
final class Dispatch {
  private static final TypeName ANY = TypeName.of("Any", TypeName.Family.ANY);

  private record Candidate(Tree.Function method, List<TypeName> types) {}

  private Dispatch() {}

  static Tree.Function select(Elaborator in, Closure closure, List<Value> arguments, Span site) {
    List<Tree.Function> fitting =
        closure.methods().stream().filter(method -> takes(method, arguments.size())).toList();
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
    List<Candidate> all = new ArrayList<>();
    for (Tree.Function method : fitting) {
      Frame frame = in.open(method, closure.home());
      new ArgumentBinder(in, method, frame, site).bindTypeVariables();
      all.add(
          new Candidate(
              method,
              method.signature().positional().stream()
                  .limit(arguments.size())
                  .map(
                      parameter ->
                          parameter.type() == null
                              ? ANY
                              : Annotations.type(in, parameter.type(), frame))
                  .toList()));
    }
    List<Candidate> strict = matching(in, all, arguments, false);
    List<Candidate> matching = strict.isEmpty() ? matching(in, all, arguments, true) : strict;
    // Of equally specific methods the last replaces the others.
    for (int i = matching.size() - 1; i >= 0; i--) {
      Candidate candidate = matching.get(i);
      if (matching.stream().allMatch(other -> isWithin(candidate, other))) {
        return candidate.method();
      }
    }
    String given = arguments.stream().map(Value::describe).collect(Collectors.joining(", "));
    throw new DiagnosticException(
        site,
        (matching.isEmpty() ? "no method of " : "more than one method of ")
            + last.title()
            + " takes "
            + given);
  }

  private static long required(Tree.Function method) {
    return method.signature().positional().stream()
        .filter(parameter -> parameter.defaultValue() == null)
        .count();
  }

  private static boolean takes(Tree.Function method, int count) {
    return required(method) <= count && count <= method.signature().positional().size();
  }

  private static String count(Tree.Function method) {
    int most = method.signature().positional().size();
    return required(method) == most ? Integer.toString(most) : required(method) + " to " + most;
  }

  private static List<Candidate> matching(
      Elaborator in, List<Candidate> all, List<Value> arguments, boolean loose) {
    return all.stream()
        .filter(
            candidate -> {
              TypeMatch match = new TypeMatch(in.algebra, loose);
              return IntStream.range(0, arguments.size())
                  .allMatch(i -> match.accepts(candidate.types().get(i), arguments.get(i)));
            })
        .toList();
  }

  private static boolean isWithin(Candidate a, Candidate b) {
    return IntStream.range(0, a.types().size())
        .allMatch(i -> isWithin(bound(a.types().get(i)), bound(b.types().get(i))));
  }

  private static boolean isWithin(TypeName a, TypeName b) {
    return a.family() == b.family()
        ? fixedParameters(a) >= fixedParameters(b)
        : a.family().isWithin(b.family());
  }

  private static TypeName bound(TypeName type) {
    if (type.family() != TypeName.Family.VARIABLE) {
      return type;
    }
    return !type.parameters().isEmpty() && type.parameters().get(0) instanceof TypeName bound
        ? bound
        : ANY;
  }

  private static long fixedParameters(TypeName type) {
    return type.parameters().stream()
        .filter(p -> !(p instanceof TypeName t && t.family() == TypeName.Family.VARIABLE))
        .count();
  }
}
