package dev.loopless.c.print;

import static java.util.Objects.requireNonNull;

import dev.loopless.c.name.CScope;
import dev.loopless.scalar.DType;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.uir.rolled.Action;
import dev.loopless.uir.rolled.Area;
import dev.loopless.uir.rolled.Counter;
import dev.loopless.uir.rolled.Datum;
import dev.loopless.uir.rolled.Datum.Cell;
import dev.loopless.uir.rolled.Detour;
import dev.loopless.uir.rolled.Offset;
import dev.loopless.uir.rolled.Procedure;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The statements of a function that loops over arrays. */
final class ProcedureBody implements Action.Visitor, Datum.Visitor<String> {
  private static final int NUMBERS_PER_LINE = 16;

  private final BodyLines lines = new BodyLines();
  private final CScope scope;
  private final ScalarSyntax syntax;

  /** What follows the declaration of an array on the stack. */
  private final String alignment;

  private final Map<Area, String> names = new HashMap<>();

  /** The areas that are variables in C, and no arrays. */
  private final Set<Area> single = new HashSet<>();

  private final Map<Counter, String> counters = new EnumMap<>(Counter.class);

  private ProcedureBody(CScope scope, Helpers helpers, Target target) {
    this.scope = scope;
    alignment =
        target.hasVectors()
            ? " __attribute__((aligned(" + target.lanes(DType.F64) * Long.BYTES + ")))"
            : "";
    syntax = new ScalarSyntax(helpers);
  }

  /** The lines between the function's braces. */
  static CharSequence print(
      UirFunction function, Procedure procedure, CScope scope, Helpers helpers) {
    ProcedureBody body = new ProcedureBody(scope, helpers, function.target());
    Set<String> unused = new LinkedHashSet<>(scope.members());
    for (int slot = 0; slot < procedure.parameters().size(); slot++) {
      Area parameter = procedure.parameters().get(slot);
      CScope.Place place = scope.place(slot);
      Role role = function.parameters().get(slot).role();
      body.names.put(parameter, place.expression());
      if (role == Role.VALUE || role == Role.STATUS || place.isScalarField()) {
        body.single.add(parameter);
      }
      if (role == Role.STATUS) {
        body.lines.add("int32_t " + place.variable() + ";");
      }
      if (procedure.areas().contains(parameter)) {
        unused.remove(place.variable());
      }
    }
    unused.forEach(name -> body.lines.add("(void)" + name + ";"));
    procedure.areas().stream()
        .filter(area -> area.kind() != Area.Kind.PARAMETER)
        .forEach(body::declare);
    Map<Area, String> addresses = new HashMap<>();
    for (Area parameter : procedure.parameters()) {
      // A struct's field is an array, and C++20 warns if two of those are compared.
      String first = body.single.contains(parameter) ? "" : "[0]";
      addresses.put(parameter, "&" + body.names.get(parameter) + first);
    }
    procedure.detours().forEach(detour -> body.divert(detour, addresses));
    procedure.body().forEach(action -> action.accept(body));
    procedure.detours().forEach(detour -> body.copyBack(detour.output(), addresses));
    function.statusSlot().ifPresent(slot -> body.lines.add("return 0;"));
    return body.lines.text();
  }

  private void declare(Area area) {
    String name = scope.fresh(area.name());
    names.put(area, name);
    String type = ScalarSyntax.type(area.dtype());
    if (area.kind() == Area.Kind.VARIABLE) {
      single.add(area);
      lines.add(type + " " + name + ";");
    } else if (area.kind() == Area.Kind.SCRATCH) {
      lines.add(type + " " + name + "[" + Math.max(1, area.size()) + "]" + alignment + ";");
    } else {
      // Each of these becomes an int in arithmetic, so offsets may be subtracted from.
      String cell =
          !area.holdsOffsets() || area.cellBytes() == 4
              ? type
              : area.cellBytes() == 1 ? "uint8_t" : "int16_t";
      lines.add("static const " + cell + " " + name + "[" + area.size() + "] = {");
      for (int start = 0; start < area.size(); start += NUMBERS_PER_LINE) {
        lines.add(
            area.data().subList(start, Math.min(area.size(), start + NUMBERS_PER_LINE)).stream()
                .map(value -> ScalarSyntax.literal(area.dtype(), value))
                .collect(Collectors.joining(", ", "  ", ",")));
      }
      lines.add("};");
    }
  }

  /** Points the name of an output at the stack if the caller's array is an input too. */
  private void divert(Detour detour, Map<Area, String> addresses) {
    Area output = detour.output();
    String own = requireNonNull(addresses.get(output));
    Area spare = Area.scratch(output.dtype(), output.size());
    declare(spare);
    String inPlace =
        detour.inputs().stream()
            .map(input -> addresses.get(input) + " == " + own)
            .collect(Collectors.joining(" || "));
    String name = scope.fresh("to");
    lines.add(
        "%s *%s = %s ? %s : %s;"
            .formatted(ScalarSyntax.type(output.dtype()), name, inPlace, names.get(spare), own));
    names.put(output, name);
    single.remove(output);
  }

  private void copyBack(Area output, Map<Area, String> addresses) {
    String own = addresses.get(output);
    String used = names.get(output);
    lines.add(
        "if (%1$s != %2$s) __builtin_memcpy(%2$s, %1$s, %3$s);"
            .formatted(used, own, output.bytes()));
  }

  private void block(String head, List<Action> body) {
    lines.open(head);
    body.forEach(action -> action.accept(this));
    lines.close();
  }

  private String head(Counter counter, Offset from, Offset to) {
    return "for (int32_t %1$s = %2$s; %1$s < %3$s; %1$s++)"
        .formatted(counter(counter), offset(from), offset(to));
  }

  @Override
  public void assign(Action.Assign assign) {
    lines.add(cell(assign.target()) + " = " + assign.value().accept(this) + ";");
  }

  @Override
  public void loop(Action.Loop loop) {
    block(head(loop.counter(), loop.from(), loop.to()), loop.body());
  }

  /**
   * Nearly all time goes here, and a compiler that is asked for small code unrolls nothing. So a
   * sum of known length takes a few terms in each turn, in their order.
   */
  @Override
  public void dot(Action.Dot dot) {
    int from = dot.from().constant();
    int count = dot.to().constant() - from;
    if (!dot.from().multiples().isEmpty() || !dot.to().multiples().isEmpty()) {
      lines.add(head(Counter.TERM, dot.from(), dot.to()) + " " + term(dot, Counter.TERM.times(1)));
      return;
    }
    int step = termsPerTurn(count);
    int looped = count < 2 * step ? 0 : count - count % step;
    if (looped > 0) {
      lines.open(
          "for (int32_t %1$s = %2$s; %1$s < %3$s; %1$s += %4$s)"
              .formatted(counter(Counter.TERM), from, from + looped, step));
      IntStream.range(0, step).forEach(next -> lines.add(term(dot, Counter.TERM.plus(next))));
      lines.close();
    }
    IntStream.range(looped, count).forEach(next -> lines.add(term(dot, Offset.of(from + next))));
  }

  /** Three or four, or up to six in a long sum: the most that leave the fewest terms over. */
  private static int termsPerTurn(int count) {
    int best = 3;
    for (int step = 4; step <= Math.max(4, Math.min(6, count / 4)); step++) {
      best = count % step <= count % best ? step : best;
    }
    return best;
  }

  private String term(Action.Dot dot, Offset which) {
    UnaryOperator<Cell> moved = cell -> cell.area().at(cell.offset().with(Counter.TERM, which));
    String product = cell(dot.left().mapCells(moved)) + " * " + cell(dot.right().mapCells(moved));
    return cell(dot.sum()) + (dot.subtracts() ? " -= " : " += ") + product + ";";
  }

  @Override
  public void safeguard(Action.Safeguard safeguard) {
    block("if (" + safeguard.condition().accept(this) + ")", safeguard.body());
  }

  @Override
  public void call(Action.Call call) {
    List<String> arguments = new ArrayList<>();
    for (Datum argument : call.arguments()) {
      boolean byValue = call.callee().parameters().get(arguments.size()).role() == Role.VALUE;
      arguments.add((byValue ? "" : "&") + argument.accept(this));
    }
    lines.add(ScalarSyntax.call(call.callee().name(), arguments) + ";");
  }

  @Override
  public void repeat(Action.Repeat repeat) {
    block("while (" + cell(repeat.condition()) + ")", List.of(repeat.turn()));
  }

  @Override
  public void exit(Action.Exit exit) {
    lines.add("if (%1$s != 0) return %1$s;".formatted(cell(exit.status())));
  }

  @Override
  public String counter(Counter counter) {
    String wish =
        switch (counter) {
          case TURN -> "turn";
          case COLUMN -> "j";
          case ROW -> "i";
          case TERM -> "k";
        };
    return counters.computeIfAbsent(counter, unused -> scope.fresh(wish));
  }

  @Override
  public String offset(Offset offset) {
    StringBuilder text = new StringBuilder();
    if (offset.constant() != 0 || offset.multiples().isEmpty()) {
      text.append(offset.constant());
    }
    for (Offset.Multiple multiple : offset.multiples()) {
      int scale = Math.abs(multiple.scale());
      text.append(
              multiple.scale() < 0 ? (text.isEmpty() ? "-" : " - ") : (text.isEmpty() ? "" : " + "))
          .append(scale == 1 ? "" : scale + " * ")
          .append(multiple.of().accept(this));
    }
    return text.toString();
  }

  @Override
  public String cell(Cell cell) {
    String name = requireNonNull(names.get(cell.area()));
    return single.contains(cell.area()) ? name : name + "[" + offset(cell.offset()) + "]";
  }

  @Override
  public String literal(Datum.Literal literal) {
    return ScalarSyntax.literal(literal.dtype(), literal.value());
  }

  @Override
  public String apply(Datum.Apply apply) {
    List<String> operands = new ArrayList<>();
    for (Datum operand : apply.operands()) {
      String text = operand.accept(this);
      operands.add(operand instanceof Datum.Apply ? "(" + text + ")" : text);
    }
    return syntax.apply(apply.op(), apply.operands().get(0).dtype(), operands);
  }
}
