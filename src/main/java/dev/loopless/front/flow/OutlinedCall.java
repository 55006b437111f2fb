package dev.loopless.front.flow;

import static dev.loopless.front.flow.Enclosure.leaves;
import static dev.loopless.front.flow.Enclosure.mapLeaves;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Repetition;
import dev.loopless.front.value.Value;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A call that becomes a real function. Its body is elaborated on placeholders for its arguments,
 * and calls whose bodies come out alike share one function.
 *
 * <p>An argument that compile time knows is passed at run time like any other, unless the body is
 * the better for knowing it: it needs a size, say, or would otherwise loop or be able to fail.
 */
public final class OutlinedCall {
  private final ControlFlow flow;
  private final Algebra algebra;
  private final String name;
  private final Span definition;
  private final Value arguments;
  private final UnaryOperator<Value> body;

  private OutlinedCall(
      ControlFlow flow, String name, Span definition, Value arguments, UnaryOperator<Value> body) {
    this.flow = flow;
    this.name = name;
    this.definition = definition;
    this.arguments = flow.memory.current(arguments);
    this.body = body;
    algebra = flow.algebra;
  }

  /**
   * The result of a call. It is inlined after all if it is recursive, if it has nothing to compute
   * at run time, or if what it gives cannot pass through C, as a closure cannot.
   *
   * @param arguments all of them, as one value
   */
  public static Value of(
      ControlFlow flow, String name, Span definition, Value arguments, UnaryOperator<Value> body) {
    if (!flow.outlined.add(definition)) {
      return body.apply(arguments);
    }
    try {
      return new OutlinedCall(flow, name, definition, arguments, body).run();
    } finally {
      flow.outlined.remove(definition);
    }
  }

  private Value run() {
    flow.memory.remember(arguments);
    Span site = algebra.steps().place();
    List<Matrix> known = leaves(arguments).stream().filter(this::isKnown).toList();
    Failures.Mark before = flow.failures.mark();
    Attempt special = known.size() == leaves(arguments).size() ? null : attempt(this::isKnown);
    if (special == null) {
      flow.failures.reset(before);
      return body.apply(arguments);
    }
    List<Predicate<Matrix>> choices = new ArrayList<>();
    if (known.stream().anyMatch(leaf -> !leaf.dtype().isFloat())) {
      choices.add(leaf -> false);
    }
    if (known.stream().anyMatch(leaf -> leaf.dtype().isFloat())) {
      choices.add(leaf -> !leaf.dtype().isFloat() && isKnown(leaf));
    }
    for (Predicate<Matrix> kept : choices) {
      Failures.Mark checks = flow.failures.mark();
      Attempt general = attempt(kept);
      if (general != null && general.demands.equals(special.demands)) {
        return general.finish(site);
      }
      flow.failures.reset(checks);
    }
    return special.finish(site);
  }

  private boolean isKnown(Matrix matrix) {
    return algebra.known(matrix) != null;
  }

  /** Null if the body cannot be compiled knowing only these arguments. */
  private @Nullable Attempt attempt(Predicate<Matrix> kept) {
    Span site = algebra.steps().place();
    try {
      Attempt attempt = new Attempt(kept);
      return attempt.outputs.stream().anyMatch(Enclosure::holdsClosure) ? null : attempt;
    } catch (DiagnosticException | PathEnd refused) {
      // If the fault is the program's, inlining meets it again and reports it.
      return null;
    } finally {
      algebra.at(site);
    }
  }

  /** What a body leaves to run time that a caller would notice. */
  private record Demands(boolean loops, boolean canFail, long wholeNumbers) {}

  private final class Attempt {
    final Enclosure enclosure = new Enclosure(flow);
    final List<Matrix> parameters = new ArrayList<>(List.of(enclosure.entered));
    final List<Matrix> given = new ArrayList<>(List.of(Enclosure.guarded(flow, Matrix.bool(true))));

    /** The result, and then what it leaves in each slot that it assigns. */
    final List<Value> outputs = new ArrayList<>();

    final Enclosure.Effects effects;
    final Demands demands;

    Attempt(Predicate<Matrix> kept) {
      int earlierLoops = flow.loops;
      Value placeholders = mapLeaves(arguments, leaf -> kept.test(leaf) ? leaf : parameter(leaf));
      effects = enclosure.run(() -> outputs.add(flow.memory.current(body.apply(placeholders))));
      flow.slopes.checkFrom(enclosure.earlierSlopes);
      effects.changes().values().forEach(content -> outputs.add(content.value()));
      demands =
          new Demands(
              flow.loops > earlierLoops,
              effects.status() != null,
              computed().stream().filter(leaf -> !leaf.dtype().isFloat()).count());
    }

    private Matrix parameter(Matrix argument) {
      Matrix placeholder = Repetition.placeholder(algebra, "argument", argument);
      flow.slopes.feed(algebra.expr(placeholder), List.of(algebra.expr(argument)));
      algebra.soundness().declare(placeholder, algebra.soundness().of(argument));
      parameters.add(placeholder);
      given.add(argument);
      return placeholder;
    }

    private List<Matrix> computed() {
      return outputs.stream()
          .flatMap(output -> leaves(output).stream())
          .filter(leaf -> !isKnown(leaf))
          .toList();
    }

    private Matrix returned(Matrix leaf, Iterator<Matrix> called) {
      Matrix result = called.next();
      if (algebra.soundness().of(leaf) != null) {
        algebra.soundness().declare(result, called.next());
      }
      return result.shared(leaf.aliasing());
    }

    Value finish(Span site) {
      List<Matrix> results = new ArrayList<>();
      for (Matrix leaf : computed()) {
        results.add(leaf);
        Matrix sound = algebra.soundness().of(leaf);
        if (sound != null) {
          results.add(sound);
        }
      }
      Matrix status = effects.status();
      if (status != null) {
        results.add(status);
      }
      Iterator<Matrix> called =
          Repetition.call(algebra.at(definition), name, parameters, given, results).iterator();
      algebra.at(site);
      Iterator<Value> filled =
          outputs.stream()
              .map(
                  output ->
                      mapLeaves(output, leaf -> isKnown(leaf) ? leaf : returned(leaf, called)))
              .toList()
              .iterator();
      Value result = filled.next();
      long start = enclosure.activation.start;
      effects
          .changes()
          .forEach(
              (slot, content) ->
                  flow.assign(
                      slot,
                      new Slot.Content(
                          flow.memory.detached(filled.next(), start), content.lineage())));
      if (status != null) {
        flow.failures.adopt(called.next());
      }
      return flow.memory.detached(result, start);
    }
  }
}
