package dev.loopless.lang.matlab.value;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Op;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the arguments whose being fixed would make a value known. */
public final class Culprits {
  /** The name of each input that holds persistent variables, which nothing can fix. */
  public static final String STATE = "persistent";

  private static final int MOST_NAMED = 6;
  private static final String FLAG = "--fixed ";

  private Culprits() {}

  /** An error with that cure added, if some matrices depend on arguments. */
  public static Diagnostic named(Algebra algebra, Diagnostic error, List<Matrix> causes) {
    return cured(error, places(algebra, causes));
  }

  /** The same for an error that has no cure yet, in a branch which one argument switches on. */
  static Diagnostic switchOf(Algebra algebra, Diagnostic error, Span place, Matrix condition) {
    List<String> places = places(algebra, List.of(condition));
    return places.size() != 1
            || error.notes().stream().anyMatch(note -> note.message().contains(FLAG))
        ? error
        : cured(error.withNote(place, "run time decides whether a call takes this branch"), places);
  }

  /** None if fixing cannot help. */
  private static List<String> places(Algebra algebra, List<Matrix> causes) {
    Set<Entry> seen = new LinkedHashSet<>();
    Set<Expr> wholly = new HashSet<>();
    Deque<Entry> pending = new ArrayDeque<>();
    causes.stream()
        .filter(cause -> cause.size() > 0)
        .map(algebra::expr)
        .flatMap(Culprits::entries)
        .forEach(pending::add);
    Map<Expr, Set<Integer>> inputs = new LinkedHashMap<>();
    while (!pending.isEmpty()) {
      Entry entry = pending.pop().source();
      Expr expr = entry.matrix();
      if (!entry.isPresent() || !seen.add(entry)) {
        continue;
      }
      if (expr.op() instanceof Op.Input input) {
        if (input.index() >= 0) {
          inputs.computeIfAbsent(expr, first -> new TreeSet<>()).add(entry.index());
        }
      } else if (expr.op() instanceof Op.Elementwise
          || expr.op() instanceof Op.Cast
          || expr.op() instanceof Op.Variable) {
        expr.operands()
            .forEach(operand -> pending.add(Entry.broadcast(operand, expr.shape(), entry.index())));
      } else if (wholly.add(expr)) {
        expr.operands().stream().flatMap(Culprits::entries).forEach(pending::add);
      }
    }
    List<String> places = new ArrayList<>();
    inputs.forEach(
        (input, entries) -> {
          String name = ((Op.Input) input.op()).name();
          if (entries.size() > 2 || entries.size() == input.shape().size()) {
            places.add(name);
          } else {
            entries.forEach(at -> places.add(name + "(" + (at + 1) + ")"));
          }
        });
    List<String> named = byField(places);
    return named.stream().anyMatch(place -> place.matches(STATE + "(\\(.*)?"))
            || named.size() > MOST_NAMED
        ? List.of()
        : named;
  }

  /** With one place for a field of several elements of a struct array. */
  private static List<String> byField(List<String> places) {
    Map<String, String> fields = new LinkedHashMap<>();
    for (String place : places) {
      String field = place.replaceAll("\\(\\d+\\)\\.", ".");
      fields.merge(field, place, (one, another) -> field);
    }
    return List.copyOf(fields.values());
  }

  private static Diagnostic cured(Diagnostic error, List<String> places) {
    return places.isEmpty()
        ? error
        : error.withHelp(
            "if "
                + String.join(" and ", places)
                + (places.size() == 1 ? " is" : " are")
                + " the same in every call, add "
                + places.stream().map(Culprits::flag).collect(Collectors.joining(" ")));
  }

  private static String flag(String place) {
    return FLAG + (place.matches("[\\w.]+") ? place : "'" + place + "'");
  }

  private static Stream<Entry> entries(Expr expr) {
    return IntStream.range(0, expr.shape().size()).mapToObj(at -> new Entry(expr, at));
  }
}
