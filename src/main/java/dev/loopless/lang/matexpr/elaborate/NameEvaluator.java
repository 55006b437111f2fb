package dev.loopless.lang.matexpr.elaborate;

import dev.loopless.front.flow.Lineage;
import dev.loopless.front.flow.Slot;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Items;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.lang.matexpr.builtin.Builtin;
import dev.loopless.lang.matexpr.builtin.Builtins;
import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.resolve.LexicalScope;
import dev.loopless.lang.matexpr.resolve.Targets;
import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.DiagnosticException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads and defines names. */
final class NameEvaluator {
  private final Elaborator in;

  /** The slots from before this elaboration that it has assigned. */
  private final Set<Slot> outerSlots = new LinkedHashSet<>();

  NameEvaluator(Elaborator in) {
    this.in = in;
  }

  Set<Slot> outerSlots() {
    return outerSlots;
  }

  /** A name's binding. One that has none was reported when names were resolved. */
  Binding binding(Tree.Name name) {
    Binding binding = in.resolution.binding(name);
    if (binding == null) {
      throw Value.Conflict.REPORTED.refusal();
    }
    return binding;
  }

  /** Whether a name stands before a dot for a package. */
  boolean isPackage(Tree node) {
    return node instanceof Tree.Name name && binding(name).kind() == Binding.Kind.PACKAGE;
  }

  Value read(Tree.Name name, Frame frame) {
    Binding binding = binding(name);
    if (binding.kind() == Binding.Kind.BUILT_IN) {
      Builtin builtin = Builtins.get(binding.name());
      return builtin.isConstant() ? in.calls.apply(builtin, List.of(), Map.of()) : builtin;
    }
    if (binding.kind() == Binding.Kind.PACKAGE) {
      throw new DiagnosticException(
          name.span(), name.text() + " is a package, and only its members can be read");
    }
    Slot.Content content = frame.slot(binding).content;
    if (content == null) {
      throw new DiagnosticException(unassigned(name, binding));
    } else if (content.value() instanceof Value.Conflict conflict) {
      throw new DiagnosticException(
          conflict.reasons().stream().map(reason -> at(name, reason)).toList());
    }
    in.flow.lineage = Lineage.join(in.flow.lineage, content.lineage());
    return isLocalVariable(binding)
        ? variable(name, content, frame)
        : in.flow.memory.refreshed(content.value()).usable();
  }

  private static boolean isLocalVariable(Binding binding) {
    return binding.isVariable() && binding.kind() != Binding.Kind.GLOBAL;
  }

  /** An assignment into an array, through whatever name, makes a new variable of it. */
  private Value variable(Tree.Name name, Slot.Content content, Frame frame) {
    if (!isStale(content.value())) {
      return content.value();
    }
    Slot.Content current = in.flow.traced(() -> in.flow.memory.current(content.value()).usable());
    define(
        name,
        new Slot.Content(current.value(), Lineage.join(content.lineage(), current.lineage())),
        frame);
    return read(name, frame);
  }

  private boolean isStale(Value value) {
    return Items.parts(value, in.algebra.steps()).stream()
        .anyMatch(part -> part.aliasing().isStale());
  }

  /**
   * Has a name that was assigned into become its new variable here, and not where it is next read.
   */
  void renew(Tree.Name name, Frame frame) {
    if (isLocalVariable(binding(name))) {
      read(name, frame);
    }
  }

  /**
   * Ties the reason of a conflict to the name that is read. A reason with no place continues the
   * name, as in "y is not assigned on every path".
   */
  private static Diagnostic at(Tree.Name name, Diagnostic reason) {
    return reason.span() == null
        ? new Diagnostic(
            reason.severity(), name.span(), name.text() + " " + reason.message(), reason.notes())
        : reason.withNote(name.span(), name.text() + " is used here");
  }

  private Diagnostic unassigned(Tree.Name name, Binding binding) {
    Diagnostic error =
        Diagnostic.error(name.span(), name.text() + " is read before it is assigned");
    Binding outer = in.resolution.globals().lookUp(name.text());
    if (binding.kind() == Binding.Kind.GLOBAL || outer == null) {
      return error;
    }
    error =
        error.withNote(
            binding.definition(),
            "this assignment makes it a local, which hides the outer " + name.text());
    return in.flow.activation == null
        ? error.withHelp("write global before the assignment, or use let")
        : error;
  }

  /** Gives a name a value, which is a new variable if anything differentiates by that name. */
  void define(Tree.Name name, Slot.Content given, Frame frame) {
    if (name.text().equals("_")) {
      return;
    }
    Binding binding = binding(name);
    Value value = given.value();
    Lineage lineage = given.lineage();
    Tree declaredType = binding.declaredType();
    if (declaredType != null) {
      value = Annotations.convert(in, declaredType, value, frame);
    }
    if (value instanceof Matrix matrix && !isParameter(name, binding)) {
      in.algebra.name(matrix, name.text());
    }
    if (isLocalVariable(binding)) {
      Algebra algebra = in.algebra.at(name.span());
      value =
          Items.mapMatrices(
              in.flow.memory.current(value),
              x -> x.size() == 0 ? x : algebra.variable(name.text(), x),
              algebra.steps());
      lineage = Lineage.definition(lineage, isParameter(name, binding));
    }
    Slot slot = frame.slot(binding);
    slot.name = name.text();
    slot.isVariable = isLocalVariable(binding);
    noteAssignment(slot, name);
    in.flow.assign(slot, new Slot.Content(value, lineage), name.span());
    in.session.listener().valued(name, value, in.algebra);
  }

  private static boolean isParameter(Tree.Name name, Binding binding) {
    return binding.kind() == Binding.Kind.ARGUMENT && name.span().equals(binding.definition());
  }

  /** Evaluates what Julia evaluates once and this elaborator twice, so it must change nothing. */
  Value evaluateWithoutEffects(Tree node, Frame frame) {
    return in.flow.withoutEffects(
        () -> in.evaluate(node, frame),
        () ->
            Diagnostic.error(
                node.span(),
                "an index that assigns to a name is not supported on the left of an update"));
  }

  private void noteAssignment(Slot slot, Tree.Name name) {

    if (slot.birth < in.session.statementStart()) {
      if (in.inKernel) {
        throw new DiagnosticException(
            name.span(),
            "a kernel keeps no state, so it cannot assign to "
                + name.text()
                + ", which outlives its call");
      }
      outerSlots.add(slot);
    }
  }

  /**
   * After a statement was refused, keeps the names that it would have set from causing more errors.
   */
  void spoil(Tree statement, Frame frame, LexicalScope scope) {
    for (Tree.Name name : Targets.changedBy(statement)) {
      Binding binding = in.resolution.binding(name);
      if (binding != null && binding.scope().equals(scope)) {
        frame.slot(binding).content = new Slot.Content(Value.Conflict.REPORTED, null);
      }
    }
  }
}
