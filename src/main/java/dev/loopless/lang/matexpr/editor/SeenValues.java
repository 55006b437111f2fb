package dev.loopless.lang.matexpr.editor;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.elaborate.Listener;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.matrix.Shape;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a few of the values that each expression takes. One in a helper or a loop may take
 * millions: of those it keeps the first, the last, and one for each further shape.
 */
final class SeenValues implements Listener {
  private static final int FIRST_KEPT = 3;
  private static final int MOST_KEPT = 8;

  /** A value, and the algebra that can make an expression of it. */
  record Sample(Value value, Algebra algebra) {
    @Nullable Shape shape() {
      return value instanceof Matrix matrix ? matrix.shape() : null;
    }
  }

  /** The values at top level, then those in kernels on the arguments that they declare. */
  private record Taken(Tree node, List<Sample> run, List<Sample> declared) {}

  private final Map<Span, Taken> taken = new LinkedHashMap<>();
  private boolean inDeclaredKernels;

  void startDeclaredKernels() {
    inDeclaredKernels = true;
  }

  @Override
  public void valued(Tree node, Value value, Algebra algebra) {
    if (!isShown(node) || value instanceof Value.Conflict) {
      return;
    }
    Taken all =
        taken.computeIfAbsent(
            node.span(), span -> new Taken(node, new ArrayList<>(), new ArrayList<>()));
    List<Sample> kept = inDeclaredKernels ? all.declared : all.run;
    Sample sample = new Sample(value, algebra);
    int last = kept.size() - 1;
    if (last >= FIRST_KEPT
        && (kept.size() == MOST_KEPT || hasShapeOf(kept.subList(0, last), kept.get(last)))) {
      kept.set(last, sample);
    } else {
      kept.add(sample);
    }
  }

  private static boolean isShown(Tree node) {
    return !(node instanceof Tree.Block
        || node instanceof Tree.Function
        || node instanceof Tree.Method
        || node instanceof Tree.TypeDefinition
        || node instanceof Tree.Assign
        || node instanceof Tree.Modified
        || node instanceof Tree.If
        || node instanceof Tree.For
        || node instanceof Tree.While
        || node instanceof Tree.Let
        || node instanceof Tree.Assert
        || node instanceof Tree.Text
        || node instanceof Tree.Operator);
  }

  private static boolean hasShapeOf(List<Sample> samples, Sample other) {
    for (Sample sample : samples) {
      if (Objects.equals(sample.shape(), other.shape())) {
        return true;
      }
    }
    return false;
  }

  /** The values in C functions come first. A top-level call adds only the shapes that are new. */
  List<Sample> at(Span span) {
    Taken all = taken.get(span);
    return all == null
        ? List.of()
        : Stream.concat(
                all.declared.stream(),
                all.run.stream().filter(sample -> !hasShapeOf(all.declared, sample)))
            .toList();
  }

  /** The expressions that have had a value. */
  Stream<Tree> nodes() {
    return taken.values().stream().map(Taken::node);
  }
}
