package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Lineage;
import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Clock;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.builtin.Bools;
import dev.loopless.lang.matexpr.builtin.Broadcasting;
import dev.loopless.lang.matexpr.builtin.Builtin;
import dev.loopless.lang.matexpr.builtin.Builtins;
import dev.loopless.lang.matexpr.builtin.Invocation;
import dev.loopless.lang.matexpr.builtin.JuliaTypes;
import dev.loopless.lang.matexpr.resolve.Resolver;
import dev.loopless.lang.matexpr.syntax.Macros;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.lang.matexpr.value.ArraySorts;
import dev.loopless.lang.matexpr.value.Composition;
import dev.loopless.lang.matexpr.value.Conversions;
import dev.loopless.lang.matexpr.value.Pairs;
import dev.loopless.lang.matexpr.value.Scaling;
import dev.loopless.lang.matexpr.value.Struct;
import dev.loopless.lang.matexpr.value.TypeName;
import dev.loopless.scalar.DType;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Evaluates calls and operators. */
final class CallEvaluator implements Invocation.Caller {
  /** The built-ins whose results are computed from no entry of their argument. */
  private static final Set<String> MEASURES =
      Set.of("size", "length", "eachindex", "axes", "eltype", "zero", "similar");

  /** The built-ins that in Julia stop at the item that decides their result. */
  private static final Set<String> STOP_EARLY = Set.of("all", "any", "first");

  /** The built-ins that read no more of a collection than the item that they give. */
  private static final Set<String> PASS_ON =
      Set.of("getproperty", "getfield", "setproperty!", "setfield!", "setindex!");

  private final Elaborator in;

  CallEvaluator(Elaborator in) {
    this.in = in;
  }

  Value call(Tree.Call call, Frame frame) {
    if (Resolver.differentiates(call, in.resolution)) {
      return new Derivative(in, call, frame).value();
    } else if (call.callee() instanceof Tree.Operator macro && macro.name().equals(Macros.SHOW)) {
      return Replay.show(in, call.arguments().get(0), frame);
    }
    Lineage before = in.flow.lineage;
    Value function = in.evaluate(call.callee(), frame);
    List<Value> arguments = arguments(call, function, frame);
    Map<String, Value> keywords = keywords(call.keywords(), frame);
    in.algebra.at(call.span());
    if (isNegativePower(call) && arguments.get(0) instanceof Struct base) {
      // Julia reads a literal x^-n as inv(x)^n.
      arguments = List.of(in.structs.call("inv", base), in.structs.call("-", arguments.get(1)));
    }
    if (function instanceof Builtin builtin && MEASURES.contains(builtin.name())) {
      in.flow.lineage = before;
    }
    try {
      return call.broadcasts()
          ? broadcast(call, function, arguments, keywords)
          : apply(function, arguments, keywords);
    } catch (DiagnosticException e) {
      throw function instanceof Builtin && keywords.isEmpty()
          ? Notes.onArguments(in, e, call.arguments())
          : e;
    }
  }

  private static boolean isNegativePower(Tree.Call call) {
    return call.callee() instanceof Tree.Operator power
        && power.name().equals("^")
        && call.arguments().get(1) instanceof Tree.Call negation
        && negation.callee() instanceof Tree.Operator minus
        && minus.name().equals("-")
        && negation.arguments().get(0) instanceof Tree.Literal literal
        && literal.dtype() == DType.I64;
  }

  /** The values of keywords or of a named tuple's fields. The last value of a name counts. */
  Map<String, Value> keywords(List<Tree.Keyword> written, Frame frame) {
    Map<String, Value> keywords = new LinkedHashMap<>();
    for (Tree.Keyword keyword : written) {
      Value value = in.evaluate(keyword.value(), frame);
      if (keyword.name().text().equals(Tree.Keyword.SPREAD)) {
        keywords.putAll(Pairs.entries(in.algebra, value));
      } else {
        keywords.put(keyword.name().text(), value);
      }
    }
    return keywords;
  }

  /** A generator runs whole and at once here, but in Julia only as far as its taker asks. */
  private List<Value> arguments(Tree.Call call, Value function, Frame frame) {
    boolean takesAll = function instanceof Builtin builtin && !STOP_EARLY.contains(builtin.name());
    List<Value> values = new ArrayList<>();
    for (Tree argument : call.arguments()) {
      if (!takesAll && argument instanceof Tree.Generator generator && !generator.collected()) {
        values.add(withoutEffects(argument.span(), () -> in.evaluate(argument, frame)));
      } else {
        values.addAll(in.evaluateAll(List.of(argument), frame));
      }
    }
    return values;
  }

  private Value withoutEffects(Span place, Supplier<Value> work) {
    int checks = in.flow.failures.count();
    Value value =
        in.flow.withoutEffects(
            work,
            () ->
                Diagnostic.error(
                        place,
                        "Julia may skip items here, so this cannot assign to a name outside it")
                    .withHelp(
                        "collect every item first with a comprehension, or write a for loop"));
    if (in.flow.failures.count() > checks) {
      throw in.algebra
          .at(place)
          .error(
              "Julia may skip items here, so this cannot be something that fails at run time",
              "collect every item first with a comprehension, or write a for loop");
    }
    return value;
  }

  /** Calls any function, at the place that the algebra is at. */
  Value apply(Value function, List<Value> arguments, Map<String, Value> keywords) {
    Algebra algebra = in.algebra;
    Span place = algebra.steps().place();
    algebra.steps().take(1);
    if (function instanceof Closure closure) {
      Value result = in.functions.call(closure, arguments, keywords, place);
      algebra.at(place);
      return result;
    } else if (function instanceof Builtin builtin) {
      Value extended = in.structs.callAdded(builtin, arguments, keywords).orElse(null);
      extended = extended == null ? in.fallbacks.of(builtin, arguments, keywords) : extended;
      if (extended != null) {
        return extended;
      }
      long start = Clock.tick();
      Invocation invocation = invocation(builtin.name(), arguments, keywords);
      Value result =
          STOP_EARLY.contains(builtin.name())
              ? withoutEffects(place, () -> invocation.of(builtin))
              : invocation.of(builtin);
      if (!builtin.name().endsWith("!") && arguments.stream().anyMatch(CallEvaluator::isCallable)) {
        invocation.arguments().forEach(items -> in.flow.memory.requireUnchanged(items, place));
      }
      return ArraySorts.computed(result, arguments, start);
    } else if (function instanceof TypeName type && type.definition() != null) {
      return in.structs.construct(type, arguments, keywords);
    } else if (function instanceof TypeName type) {
      return in.structs
          .callObject(type, arguments, keywords)
          .orElseGet(
              () ->
                  JuliaTypes.construct(
                      type, invocation(type.name(), in.fallbacks.plain(arguments), keywords)));
    } else if (function instanceof Composition both) {
      return apply(both.outer(), List.of(call(both.inner(), arguments, keywords)), Map.of());
    } else if (function instanceof Struct) {
      return in.structs
          .callObject(function, arguments, keywords)
          .orElseThrow(() -> Dispatch.refusal(algebra, "no", function.describe(), arguments));
    } else if (function instanceof Scaling scaling && arguments.size() == 1 && keywords.isEmpty()) {
      Value size = Conversions.scalar(algebra, arguments.get(0), "I(n)");
      return algebra
          .diagonal(Conversions.shape(algebra, List.of(size, size)), scaling.factor())
          .newArray();
    }
    String message = "only a function can be called, but this is " + function.describe();
    throw algebra.error(
        message,
        function instanceof Matrix number && !number.isArray()
            ? "write * for a product, or square brackets for an index: A[1, 2]"
            : "index with square brackets, as in A[1, 2], or write * for a product");
  }

  private Value broadcast(
      Tree.Call call, Value function, List<Value> arguments, Map<String, Value> keywords) {
    Supplier<Value> broadcast =
        () ->
            in.flow.withoutEffects(
                () -> broadcast(function, arguments, keywords),
                () ->
                    Diagnostic.error(
                            call.span(), "a dotted call cannot assign to a name outside it")
                        .withHelp("Julia interleaves dotted calls; use map, or write a for loop"));
    return in.fusion == null ? broadcast.get() : in.fusion.watch(call, arguments, broadcast);
  }

  Value broadcast(Value function, List<Value> arguments, Map<String, Value> keywords) {
    String name = function instanceof Builtin builtin ? builtin.name() : "a dotted call";
    long start = Clock.tick();
    Value result =
        Broadcasting.apply(
            function,
            invocation(
                name,
                in.fallbacks.plain(arguments.stream().map(in::refreshed).toList()),
                keywords));
    return in.fallbacks.likeFirstVector(arguments, ArraySorts.computed(result, arguments, start));
  }

  private Invocation invocation(String name, List<Value> arguments, Map<String, Value> keywords) {
    UnaryOperator<Value> update =
        MEASURES.contains(name)
            ? value -> value
            : PASS_ON.contains(name) ? in::refreshed : in.flow.memory::usable;
    return new Invocation(
        in.algebra, this, name, arguments.stream().map(update).toList(), keywords);
  }

  private static boolean isCallable(Value value) {
    return value instanceof Value.Callable || value instanceof Struct;
  }

  @Override
  public Value call(Value function, List<Value> arguments, Map<String, Value> keywords) {
    return in.refreshed(apply(function, arguments, keywords));
  }

  @Override
  public void resize(Value vector, Value items) {
    new Update(in, in.algebra.steps().place(), new Slot.Content(items, in.flow.lineage))
        .resize(vector);
  }

  @Override
  public void assign(Value target, List<Value> indices, Value value) {
    Slot.Content given = new Slot.Content(value, in.flow.lineage);
    new Update(in, in.algebra.steps().place(), given).into(in.refreshed(target), indices, false);
  }

  /** Applies an operator as it is written, with or without its dot. */
  Value operate(String operator, List<Value> operands) {
    return operator.startsWith(".")
        ? broadcast(Builtins.get(operator.substring(1)), operands, Map.of())
        : apply(Builtins.get(operator), operands, Map.of());
  }

  Value chain(Tree.Chain chain, Frame frame) {
    List<Tree> operands = chain.operands();
    Value result = in.evaluate(operands.get(0), frame);
    if (chain.compares()) {
      return compare(chain, 0, result, frame);
    }
    for (int from = 0, to; from < chain.operators().size(); from = to) {
      String operator = chain.operators().get(from).text();
      to = from + 1;
      while (operator.equals("*")
          && to < chain.operators().size()
          && chain.operators().get(to).text().equals("*")) {
        to++;
      }
      List<Value> values = new ArrayList<>(List.of(result));
      values.addAll(in.evaluateAll(operands.subList(from + 1, to + 1), frame));
      boolean isLast = to == chain.operators().size();
      in.algebra.at(
          isLast
              ? chain.span()
              : new Span(chain.span().file(), chain.span().start(), operands.get(to).span().end()));
      try {
        result = operate(operator, values);
      } catch (DiagnosticException e) {
        throw Notes.onArguments(in, e, operands.subList(from == 0 ? 0 : from + 1, to + 1));
      }
    }
    return result;
  }

  /** {@code a < b < c} is {@code a < b && b < c}, with {@code b} evaluated once. */
  private Value compare(Tree.Chain chain, int index, Value left, Frame frame) {
    Value right = in.evaluate(chain.operands().get(index + 1), frame);
    in.algebra.at(chain.span());
    Value holds = operate(chain.operators().get(index).text(), List.of(left, right));
    if (index + 1 == chain.operators().size()) {
      return holds;
    } else if (chain.broadcasts()) {
      return operate(".&", List.of(holds, compare(chain, index + 1, right, frame)));
    }
    return in.branches.choose(
        chain.span(),
        Bools.condition(in.algebra, holds),
        () -> compare(chain, index + 1, right, frame),
        () -> Matrix.bool(false));
  }
}
