package dev.loopless.lang.matexpr;

import dev.loopless.lang.matexpr.resolve.Binding;
import dev.loopless.lang.matexpr.resolve.LexicalScope;
import dev.loopless.lang.matexpr.resolve.Resolution;
import dev.loopless.lang.matexpr.resolve.Targets;
import dev.loopless.lang.matexpr.syntax.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts the definitions that a file needs from other files among its own statements, each before the
 * first statement that could reach it. A function is defined by itself. A constant is reached by
 * running its file's assignments in order, up to the last one that changes it.
 */
final class StepOrder {
  private final Resolution resolution;
  private final Map<LexicalScope, Progress> files = new HashMap<>();
  private final Set<Resolution.Part> used = new LinkedHashSet<>();
  private final List<MatexprProgram.Step> steps = new ArrayList<>();

  private boolean hasMethods;

  StepOrder(Resolution resolution) {
    this.resolution = resolution;
    resolution.parts().forEach(part -> files.put(part.scope(), new Progress(part)));
    Resolution.Part main = resolution.parts().get(0);
    used.add(main);
    boolean isAlone = resolution.parts().size() == 1;
    for (Tree statement : main.unit().statements()) {
      if (!isAlone && !(statement instanceof Tree.Function)) {
        prepare(List.of(statement));
      }
      steps.add(new MatexprProgram.Step(statement, main.scope()));
    }
    if (!isAlone) {
      prepare(main.unit().statements());
    }
  }

  List<MatexprProgram.Step> steps() {
    return steps;
  }

  /** The main file, then those that it needs. */
  Set<Resolution.Part> used() {
    return used;
  }

  /** Schedules what some statements can reach, through any calls. */
  private void prepare(List<Tree> statements) {
    Set<Binding> reached = new HashSet<>();
    List<Binding> variables = new ArrayList<>();
    Deque<Tree> pending = new ArrayDeque<>(statements);
    while (!pending.isEmpty()) {
      Tree node = pending.pop();
      pending.addAll(node.children());
      Binding binding = named(node);
      if (binding != null && binding.kind() == Binding.Kind.GLOBAL && reached.add(binding)) {
        pending.addAll(binding.methods());
        if (binding.type() != null) {
          pending.add(binding.type());
        }
        if (!binding.scope().equals(resolution.globals())) {
          fileOf(binding).define(binding);
          variables.add(binding);
        }
      }
    }
    variables.forEach(variable -> fileOf(variable).assign(variable));
    if (!hasMethods && variables.stream().anyMatch(variable -> variable.type() != null)) {
      hasMethods = true;
      resolution.parts().stream().skip(1).forEach(this::addMethods);
    }
  }

  /** No name leads to a constructor or to a method of a built-in, so any type brings them all. */
  private void addMethods(Resolution.Part part) {
    for (Tree statement : part.unit().statements()) {
      if (isMethod(statement)) {
        Objects.requireNonNull(files.get(part.scope())).open();
        prepare(List.of(statement));
        if (statement instanceof Tree.Function function) {
          prepare(List.of(Objects.requireNonNull(function.name())));
        }
        steps.add(new MatexprProgram.Step(statement, part.scope()));
      }
    }
  }

  private boolean isMethod(Tree statement) {
    Binding owner =
        statement instanceof Tree.Function f && f.name() != null
            ? resolution.binding(f.name())
            : null;
    return statement instanceof Tree.Method
        || (owner != null && (owner.type() != null || owner.kind() == Binding.Kind.BUILT_IN));
  }

  private @Nullable Binding named(Tree node) {
    if (node instanceof Tree.Field field) {
      return resolution.binding(field.name());
    }
    return node instanceof Tree.Name name ? resolution.binding(name) : null;
  }

  private Progress fileOf(Binding global) {
    return Objects.requireNonNull(files.get(global.scope()));
  }

  /** How far the statements of one other file have been scheduled. */
  private final class Progress {
    private final Resolution.Part part;
    private final Map<Binding, List<Tree>> functions = new HashMap<>();
    private final List<Tree> assignments = new ArrayList<>();

    /** For each global, how many of the assignments it takes to give it its final value. */
    private final Map<Binding, Integer> needs = new HashMap<>();

    /** For each global, those that an assignment into its array may change too. */
    private final Map<Binding, Set<Binding>> sources = new HashMap<>();

    private int done;
    private int wanted;
    private boolean isUnderWay;

    Progress(Resolution.Part part) {
      this.part = part;
    }

    void open() {
      if (used.add(part)) {
        part.unit().statements().stream()
            .filter(statement -> !isMethod(statement))
            .forEach(this::classify);
      }
    }

    void define(Binding global) {
      open();
      for (Tree function : functions.getOrDefault(global, List.of())) {
        steps.add(new MatexprProgram.Step(function, part.scope()));
      }
      functions.remove(global);
    }

    private void classify(Tree statement) {
      if (statement instanceof Tree.Function function && function.name() != null) {
        functions
            .computeIfAbsent(resolution.binding(function.name()), unused -> new ArrayList<>())
            .add(function);
        return;
      }
      List<Binding> changed =
          Targets.changedBy(statement).stream()
              .map(resolution::binding)
              .filter(binding -> binding != null && binding.scope().equals(part.scope()))
              .toList();
      if (!changed.isEmpty()) {
        assignments.add(statement);
        Set<Binding> held = new HashSet<>(changed);
        if (statement instanceof Tree.Modified || !statement.defined().isEmpty()) {
          changed.forEach(binding -> sources.put(binding, mayBeHeld(statement)));
        } else {
          changed.forEach(binding -> held.addAll(sources.getOrDefault(binding, Set.of())));
        }
        held.forEach(binding -> needs.put(binding, assignments.size()));
      }
    }

    /** The globals of this file whose arrays a statement may give to another. */
    private Set<Binding> mayBeHeld(Tree node) {
      Set<Binding> all = new HashSet<>();
      if (node instanceof Tree.Chain
          || (node instanceof Tree.Call call
              && Stream.of("zeros", "ones", "similar", "copy").anyMatch(call::calls))) {
        return all;
      }
      Binding binding = named(node);
      if (binding != null && binding.scope().equals(part.scope())) {
        all.add(binding);
        all.addAll(sources.getOrDefault(binding, Set.of()));
      }
      node.children().forEach(child -> all.addAll(mayBeHeld(child)));
      return all;
    }

    /** A file that is asked again while it waits for another only notes how far it must go. */
    void assign(Binding global) {
      wanted = Math.max(wanted, needs.getOrDefault(global, 0));
      if (!isUnderWay) {
        isUnderWay = true;
        for (; done < wanted; done++) {
          prepare(List.of(assignments.get(done)));
          steps.add(new MatexprProgram.Step(assignments.get(done), part.scope()));
        }
        isUnderWay = false;
      }
    }
  }
}
