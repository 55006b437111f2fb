package dev.loopless.lower.roll;

import dev.loopless.lower.block.BlockFunctions;
import dev.loopless.lower.pack.Machine;
import dev.loopless.matrix.Expr;
import dev.loopless.matrix.Kernel;
import dev.loopless.matrix.Subroutine;
import dev.loopless.scalar.DType;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The functions that one kernel is cut into. */
final class Pieces {
  /** Lowers a kernel to straight-line code of a given name. */
  interface Unroller {
    UirFunction lower(Kernel kernel, String name);
  }

  private final Kernel whole;
  private final String name;
  private final Target target;
  private final Unroller unroller;
  private final Map<UirFunction, Kernel> meanings = new HashMap<>();
  private final Map<List<Object>, UirFunction> straight = new HashMap<>();
  private final Map<Subroutine, UirFunction> subroutines = new HashMap<>();
  private final Solvers solvers;
  private final @Nullable BlockFunctions blocks;
  private int count;

  Pieces(Kernel whole, String name, Target target, boolean forSpeed, Unroller unroller) {
    this.whole = whole;
    this.name = name;
    this.target = target;
    this.unroller = unroller;
    solvers = new Solvers(target, whole.graph().floatType());
    Machine machine = new Machine(target, whole.graph().floatType());
    blocks = forSpeed ? new BlockFunctions(machine, () -> freshName("block")) : null;
  }

  Target target() {
    return target;
  }

  Solvers solvers() {
    return solvers;
  }

  /** Null in code for size, which has no vectors. */
  @Nullable BlockFunctions blocks() {
    return blocks;
  }

  /** The kernel that each straight-line function was lowered from. */
  Map<UirFunction, Kernel> meanings() {
    return meanings;
  }

  String freshName() {
    return freshName("part");
  }

  private String freshName(String kind) {
    return "ll_" + kind + ++count + "_" + name;
  }

  /** The function for a subroutine, which is made when it is first called. */
  UirFunction subroutine(Subroutine subroutine, Supplier<UirFunction> make) {
    UirFunction function = subroutines.get(subroutine);
    if (function == null) {
      function = make.get();
      subroutines.put(subroutine, function);
    }
    return function;
  }

  /** Equal pieces are one function. */
  UirFunction straight(Kernel kernel) {
    List<Object> text = new ArrayList<>();
    kernel.inputs().forEach(input -> text.add(input.value().op()));
    for (Expr expr : Expr.reachable(kernel.results())) {
      text.add(List.of(expr.id(), expr.op(), expr.operands().stream().map(Expr::id).toList()));
    }
    kernel.results().forEach(result -> text.add(result.id()));
    UirFunction function =
        straight.computeIfAbsent(text, unused -> unroller.lower(kernel, freshName()));
    meanings.putIfAbsent(function, kernel);
    return function;
  }

  /** The function that takes a plan's cells and sums by value, and stores its result. */
  UirFunction formula(List<EntryPlan.Part> parts) {
    Excerpt excerpt = new Excerpt(whole);
    List<Expr> stack = new ArrayList<>();
    int inputs = 0;
    for (EntryPlan.Part part : parts) {
      Expr value;
      if (part instanceof EntryPlan.Applied applied) {
        List<Expr> operands = stack.subList(stack.size() - applied.arity(), stack.size());
        value = excerpt.node(applied.op(), operands);
        operands.clear();
      } else if (part instanceof EntryPlan.Known known) {
        value = excerpt.constant(known.literal());
      } else {
        DType dtype =
            part instanceof EntryPlan.Read read
                ? read.area().dtype()
                : ((EntryPlan.Summed) part).dtype();
        value = excerpt.input("x" + inputs++, dtype, 1);
      }
      stack.add(value);
    }
    excerpt.output(stack.get(0));
    return straight(excerpt.kernel());
  }
}
