package dev.loopless.c;

import dev.loopless.compiler.Host;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.ScalarOp;
import dev.loopless.uir.Graph;
import dev.loopless.uir.Node;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction;
import dev.loopless.verify.CCompiler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every operation on every dtype, as a scalar, in each register and lane by lane. */
class OperationsTest {
  private static final List<ScalarOp> MAY_FAIL =
      List.of(ScalarOp.DIV, ScalarOp.MOD, ScalarOp.SHL, ScalarOp.SHR);

  static Stream<Target> runnable() {
    return Arrays.stream(Target.values()).filter(Host::runs);
  }

  @ParameterizedTest
  @MethodSource("runnable")
  void agreeWithTheInterpreter(Target target) {
    check(CCompiler.local(), target);
  }

  @Tag("toolchain")
  @ParameterizedTest
  @MethodSource("runnable")
  void agreeUnderClang(Target target) {
    check(CCompiler.of("clang -O1"), target);
  }

  /** It has no {@code __builtin_shufflevector}. */
  @Tag("toolchain")
  @Test
  void agreeUnderAnOlderGcc() {
    check(CCompiler.of("gcc-11"), Host.best());
  }

  @Tag("toolchain")
  @Test
  void agreeOnNeon() {
    check(
        CCompiler.of("aarch64-linux-gnu-gcc -O1 -static").launchedBy("qemu-aarch64"), Target.NEON);
  }

  private static void check(CCompiler compiler, Target target) {
    List<UirFunction> kernels = new ArrayList<>();
    for (DType dtype : DType.values()) {
      for (int size : sizes(target, dtype)) {
        String name = "on_" + dtype + "_" + size;
        kernels.add(infallible(dtype, size).build(name, target));
        if (size <= 4 && dtype != DType.BOOL) {
          kernels.add(fallible(dtype, size).build(name + "_fallible", target));
        }
      }
    }
    Agreement.check(Agreement.strict(compiler), Agreement.randomCalls(kernels, 300));
  }

  private static List<Integer> sizes(Target target, DType dtype) {
    int widest = target.lanes(dtype == DType.BOOL ? DType.I64 : dtype);
    return !target.hasVectors()
        ? List.of(0, 3)
        : dtype.isFloat() ? List.of(widest / 2, widest) : List.of(widest);
  }

  private static KernelBuilder infallible(DType dtype, int size) {
    KernelBuilder kernel = new KernelBuilder();
    Graph graph = kernel.graph;
    Node a = kernel.input(dtype, size);
    Node b = kernel.input(dtype, size);
    Node c = kernel.input(dtype, size);
    Node condition = graph.apply(ScalarOp.CMPEQ, b, c);
    for (ScalarOp op : ScalarOp.values()) {
      if (op.accepts(dtype) && !op.isElementary() && !MAY_FAIL.contains(op)) {
        Node[] operands = {op == ScalarOp.WHERE ? condition : a, b, c};
        kernel.output(graph.apply(op, Arrays.copyOf(operands, op.arity())));
      }
    }
    kernel.output(graph.apply(ScalarOp.CMPEQ, a, a));
    kernel.output(graph.apply(ScalarOp.WHERE, kernel.input(DType.BOOL, 0), a, b));
    kernel.output(graph.cast(condition, dtype));
    for (DType to : DType.values()) {
      if (!dtype.isFloat() || !to.isInteger()) {
        kernel.output(graph.cast(a, to));
      }
      if (to != dtype && to.bits() == dtype.bits()) {
        kernel.output(graph.bitcast(a, to));
      }
    }
    if (dtype.isFloat()) {
      signedProducts(kernel, a, b, c);
      Node slow = graph.apply(ScalarOp.REM, graph.apply(ScalarOp.SUB, c, a), b);
      kernel.output(graph.fallback(condition, slow, a));
    }
    if (size > 0) {
      moves(kernel, a, b);
    }
    return kernel;
  }

  private static void signedProducts(KernelBuilder kernel, Node... operands) {
    for (int signs = 1; signs < 8; signs++) {
      Node[] signed = operands.clone();
      for (int k = 0; k < 3; k++) {
        signed[k] = (signs >> k & 1) == 0 ? signed[k] : kernel.graph.apply(ScalarOp.NEG, signed[k]);
      }
      kernel.output(kernel.graph.apply(ScalarOp.FMA, signed));
    }
  }

  private static void moves(KernelBuilder kernel, Node a, Node b) {
    Graph graph = kernel.graph;
    int size = a.type().size();
    Random random = new Random(size);
    for (int lanes : List.of((size + 1) / 2, size, 2 * size)) {
      kernel.output(graph.shuffle(a, b, random.ints(lanes, 0, 2 * size).boxed().toList()));
    }
    kernel.output(graph.broadcast(kernel.input(a.dtype(), 0), size));
    kernel.output(graph.broadcast(graph.index(a, size - 1), size));
    kernel.output(
        graph.stack(
            IntStream.range(0, size)
                .mapToObj(
                    k ->
                        k == 1
                            ? graph.index(b, 0)
                            : graph.constant(a.dtype(), a.dtype().encode(-k)))
                .toList()));
  }

  private static KernelBuilder fallible(DType dtype, int size) {
    KernelBuilder kernel = new KernelBuilder();
    Node a = kernel.input(dtype, size);
    if (dtype.isFloat()) {
      kernel.output(kernel.graph.cast(a, DType.I32));
      kernel.output(kernel.graph.cast(a, DType.I64));
    } else {
      Node b = kernel.input(dtype, size);
      MAY_FAIL.forEach(op -> kernel.output(kernel.graph.apply(op, a, b)));
    }
    return kernel;
  }
}
