package dev.loopless.lower.roll;

import static java.util.Objects.requireNonNull;

import dev.loopless.matrix.CallSite;
import dev.loopless.matrix.Entry;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Op;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The steps in which a kernel is computed, and what each leaves for the later ones. */
final class Agenda {
  /** The most matrices that one loop computes, which keeps its body in registers. */
  private static final int MOST_FUSED = 16;

  /** How a step is written. */
  enum Kind {
    STRAIGHT,
    /** One matrix, after those that are fused into it. */
    LOOPS,
    /** One stretch of a group of repeats. */
    REPEAT,
    /** The results of one call of a subroutine. */
    CALL
  }

  /** Some matrices, and those of their entries that later steps read, in the order of reading. */
  static final class Task {
    final Kind kind;
    final List<Expr> matrices;
    final Set<Entry> exports = new LinkedHashSet<>();

    Task(Kind kind, List<Expr> matrices) {
      this.kind = kind;
      this.matrices = matrices;
    }
  }

  final List<Task> tasks = new ArrayList<>();
  final Set<Expr> fused = new HashSet<>();

  private final Needs needs;
  private final Map<Expr, Task> taskOf = new HashMap<>();
  private final Map<Expr, Integer> lastReads = new HashMap<>();

  Agenda(Kernel kernel, Needs needs, Payoff payoff, Repeats repeats) {
    this.needs = needs;
    for (Repeats.Group group : repeats.groups()) {
      for (List<Expr> stretch : group.stretches()) {
        Task task = new Task(Kind.REPEAT, stretch);
        stretch.forEach(matrix -> taskOf.put(matrix, task));
      }
    }
    Map<CallSite, Task> calls = new HashMap<>();
    for (Expr matrix : repeats.order()) {
      if (taskOf.containsKey(matrix)) {
        continue;
      }
      if (matrix.op() instanceof Op.Call) {
        Task task =
            calls.computeIfAbsent(
                CallSite.of(matrix), site -> new Task(Kind.CALL, new ArrayList<>()));
        task.matrices.add(matrix);
        taskOf.put(matrix, task);
      } else if (payoff.hasLoops(matrix)) {
        fuse(matrix, payoff);
      }
    }
    repeats.order().forEach(this::schedule);
    tasks.stream().filter(task -> task.kind != Kind.STRAIGHT).forEach(this::exportTo);
    for (Expr result : kernel.results()) {
      Needs.present(result).stream().forEach(entry -> export(Needs.source(result, entry), null));
    }
    tasks.stream().filter(task -> task.kind == Kind.STRAIGHT).forEach(this::exportTo);
    for (int index = 0; index < tasks.size(); index++) {
      for (Expr matrix : tasks.get(index).matrices) {
        for (Expr source : needs.sources(matrix)) {
          lastReads.put(source, index);
        }
      }
    }
    needs.results().forEach(source -> lastReads.put(source, tasks.size()));
  }

  Task taskOf(Expr matrix) {
    return requireNonNull(taskOf.get(matrix));
  }

  /** The index of the last task that reads a matrix; one past the end if a result shows it. */
  int lastRead(Expr source) {
    return lastReads.getOrDefault(source, -1);
  }

  /**
   * Elementwise work takes in each matrix of which it alone reads one entry for each of its own.
   */
  private void fuse(Expr user, Payoff payoff) {
    List<Expr> matrices = new ArrayList<>();
    for (int index = 0; Needs.isEntryByEntry(user) && index < user.operands().size(); index++) {
      Expr operand = user.operand(index);
      BitSet read = needs.reads(user, index);
      if (read.cardinality() != needs.of(user).cardinality()) {
        continue;
      }
      Expr source = Needs.source(operand, read.nextSetBit(0)).matrix();
      Task inner = taskOf.get(source);
      if (inner != null
          && inner.kind == Kind.LOOPS
          && (Needs.isEntryByEntry(source) || source.isProductOfTwo())
          && needs.readers(source) == 1
          && needs.of(source).cardinality() == read.cardinality()
          && matrices.size() + inner.matrices.size() < MOST_FUSED
          && payoff.mayFuse(user, index)
          && read.stream().allMatch(at -> Needs.source(operand, at).matrix().equals(source))) {
        matrices.addAll(inner.matrices);
        fused.add(source);
      }
    }
    matrices.add(user);
    Task task = new Task(Kind.LOOPS, matrices);
    matrices.forEach(matrix -> taskOf.put(matrix, task));
  }

  /** Loops wait for the matrix that they store. Straight-line matrices in a row are one task. */
  private void schedule(Expr matrix) {
    Task task = taskOf.get(matrix);
    if (task == null) {
      if (tasks.isEmpty() || tasks.get(tasks.size() - 1).kind != Kind.STRAIGHT) {
        tasks.add(new Task(Kind.STRAIGHT, new ArrayList<>()));
      }
      task = tasks.get(tasks.size() - 1);
      task.matrices.add(matrix);
      taskOf.put(matrix, task);
    } else if (matrix.equals(
        task.matrices.get(task.kind == Kind.LOOPS ? task.matrices.size() - 1 : 0))) {
      tasks.add(task);
    }
  }

  private void exportTo(Task reader) {
    reader.matrices.forEach(matrix -> needs.forEachRead(matrix, source -> export(source, reader)));
  }

  private void export(Entry source, @Nullable Task reader) {
    Task task = taskOf.get(source.matrix());
    if (task != null && task.kind != Kind.LOOPS && !task.equals(reader)) {
      task.exports.add(source);
    }
  }
}
