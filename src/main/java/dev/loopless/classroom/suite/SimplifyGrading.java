package dev.loopless.classroom.suite;

import dev.loopless.classroom.suite.Candidate.Verb;
import dev.loopless.lang.uir.Definition;
import dev.loopless.lang.uir.KernelText;
import dev.loopless.lang.uir.UirProgram;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.SourceFile;
import dev.loopless.uir.Interpreter;
import dev.loopless.uir.Node;
import dev.loopless.uir.NodeException;
import dev.loopless.uir.Op;
import dev.loopless.uir.Type;
import dev.loopless.uir.UirDialect;
import dev.loopless.uir.print.LiteralText;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Grades a test marked {@code # simplify: max_ops=N}. */
final class SimplifyGrading {
  private SimplifyGrading() {}

  /** A program's {@code %out}. */
  private record Expression(KernelText unit, Node out) {
    List<Node> params() {
      return unit.graph().freeParams(List.of(out));
    }

    long[] at(Map<Integer, long[]> arguments) {
      return Interpreter.call(unit.graph(), out, arguments);
    }

    /** Equal statements count twice if the text has them twice. */
    int operations() {
      Set<String> seen = new HashSet<>();
      Deque<Definition> pending = new ArrayDeque<>(unit.find(KernelText.OUT).stream().toList());
      int count = 0;
      while (!pending.isEmpty()) {
        Definition next = pending.pop();
        if (seen.add(next.name())) {
          Op op = Objects.requireNonNull(next.node()).op();
          count += op instanceof Op.Const || op instanceof Op.Param ? 0 : 1;
          pending.addAll(unit.operands(next));
        }
      }
      return count;
    }
  }

  static void grade(Attempt attempt, int mostOperations) {
    UirProgram program = attempt.program();
    KernelText unit = program.units().get(0);
    Expression before =
        new Expression(
            unit,
            unit.out()
                .filter(out -> out.type().kind() == Type.Kind.VALUE)
                .orElseThrow(() -> TestFailure.wrongTest("it has no value named %out")));
    Expression after = answer(attempt, program.dialect());
    if (!after.out.type().equals(before.out.type())) {
      throw new TestFailure(
          "%out must stay " + before.out.type() + ", but became " + after.out.type());
    }
    List<Node> params = before.params();
    for (Node param : after.params()) {
      if (params.stream()
          .noneMatch(known -> known.op().equals(param.op()) && known.type().equals(param.type()))) {
        throw new TestFailure(
            "the result needs "
                + after.unit.name(param)
                + ", a param that the original does not have");
      }
    }
    TrialArguments.of(params).forEach(arguments -> compare(before, after, arguments));
    if (after.operations() > mostOperations) {
      throw new TestFailure(
          "%out still needs " + after.operations() + " operations, but max_ops=" + mostOperations);
    }
  }

  private static Expression answer(Attempt attempt, UirDialect dialect) {
    UirProgram program = UirProgram.read(new SourceFile("output", attempt.output(Verb.SIMPLIFY)));
    if (!program.diagnostics().isEmpty()) {
      throw new TestFailure(
          "simplify printed an invalid program\n"
              + new DiagnosticException(program.diagnostics()).getMessage());
    }
    if (dialect == UirDialect.PLAIN && program.dialect() != dialect) {
      throw new TestFailure("simplify left plain UIR for the extended dialect");
    }
    KernelText unit = program.units().get(0);
    return new Expression(
        unit,
        unit.out().orElseThrow(() -> new TestFailure("simplify printed no " + KernelText.OUT)));
  }

  private static void compare(Expression before, Expression after, Map<Integer, long[]> arguments) {
    long[] right;
    try {
      right = before.at(arguments);
    } catch (NodeException anythingGoes) {
      return;
    }
    try {
      long[] given = after.at(arguments);
      for (int lane = 0; lane < right.length; lane++) {
        if (!before.out.dtype().sameBits(right[lane], given[lane])) {
          throw new TestFailure(
              "%out must be "
                  + LiteralText.of(before.out.type(), right)
                  + ", but is "
                  + LiteralText.of(before.out.type(), given)
                  + show(before, arguments));
        }
      }
    } catch (NodeException e) {
      throw new TestFailure(
          "the result has an error (" + e.reason() + ")" + show(before, arguments));
    }
  }

  private static String show(Expression original, Map<Integer, long[]> arguments) {
    return original.params().stream()
        .map(
            param ->
                "\nwith "
                    + original.unit.name(param)
                    + " = "
                    + LiteralText.of(
                        param.type(),
                        Objects.requireNonNull(arguments.get(Op.Param.slotOf(param)))))
        .collect(Collectors.joining());
  }
}
