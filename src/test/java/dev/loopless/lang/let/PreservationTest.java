package dev.loopless.lang.let;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loopless.lang.let.flow.DeadCode;
import dev.loopless.lang.let.flow.FlowBuilder;
import dev.loopless.lang.let.flow.FlowGraph;
import dev.loopless.lang.let.flow.Instruction;
import dev.loopless.lang.let.flow.Liveness;
import dev.loopless.source.SourceFile;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Both passes keep the type, the value, the failure and the output of well-typed programs. */
class PreservationTest {
  /** So few that shadowing, also at another type, is common. */
  private static final List<String> NAMES = List.of("x", "y", "z");

  record Sample(String text, LetType type) {}

  private record Behaviour(List<LetValue> printed, Ending ending) {
    static Behaviour of(Function<Consumer<LetValue>, Ending> run) {
      List<LetValue> printed = new ArrayList<>();
      return new Behaviour(printed, run.apply(printed::add));
    }

    static Behaviour of(LetExpr tree) {
      return of(output -> Evaluator.run(tree, output));
    }

    static Behaviour of(FlowGraph program) {
      return of(output -> new Machine().run(program, output));
    }
  }

  @Property(tries = 1500, seed = "1")
  void foldingAndDeadCodeRemovalChangeNothingObservable(@ForAll("programs") Sample sample) {
    LetExpr tree = parse(sample.text());
    LetExpr folded = Folder.fold(tree);
    Behaviour expected = Behaviour.of(tree);

    assertThat(TypeChecker.check(tree)).isIn(sample.type(), LetType.ANY);
    assertThat(TypeChecker.check(folded)).isIn(TypeChecker.check(tree), LetType.ANY);
    if (expected.ending() instanceof Ending.Returned returned) {
      assertThat(returned.value().type())
          .isEqualTo(sample.type())
          .isEqualTo(TypeChecker.check(folded));
    }
    assertThat(Behaviour.of(folded)).isEqualTo(expected);
    for (LetExpr each : List.of(tree, folded)) {
      assertThat(Behaviour.of(FlowBuilder.lower(each))).isEqualTo(expected);
      assertThat(Behaviour.of(DeadCode.remove(FlowBuilder.lower(each)).remaining()))
          .isEqualTo(expected);
    }
  }

  @Property(tries = 300, seed = "2")
  void printedTextReadsBackAsTheSameProgram(@ForAll("programs") Sample sample) {
    LetExpr tree = parse(sample.text());
    assertThat(parse(Printer.text(tree)))
        .usingRecursiveComparison()
        .withStrictTypeChecking()
        .ignoringFieldsOfTypes(Span.class)
        .isEqualTo(tree);
  }

  @Property(tries = 300, seed = "3")
  void livenessFindsNothingMoreToRemove(@ForAll("programs") Sample sample) {
    FlowGraph program = DeadCode.remove(FlowBuilder.lower(parse(sample.text()))).remaining();
    Liveness liveness = Liveness.of(program);
    assertThat(liveness.blocks().get(0).in()).isEmpty();
    for (int block = 0; block < program.blocks().size(); block++) {
      var needed = new HashSet<>(liveness.blocks().get(block).out());
      List<Instruction> instructions = program.blocks().get(block).instructions();
      instructions.forEach(instruction -> needed.addAll(instruction.uses()));
      assertThat(instructions)
          .filteredOn(Instruction.Assignment.class::isInstance)
          .flatMap(Instruction::defines)
          .allMatch(needed::contains);
    }
  }

  @Provide
  Arbitrary<Sample> programs() {
    return Arbitraries.randomValue(
        random -> {
          LetType type = anyType(random);
          return new Sample(generate(type, Map.of(), 1 + random.nextInt(5), random), type);
        });
  }

  /**
   * Reads the typing rules backwards: picks a rule that gives the type, then makes its premises.
   */
  private static String generate(
      LetType type, Map<String, LetType> scope, int depth, Random random) {
    if (depth == 0) {
      return leaf(type, scope, random);
    }
    Function<LetType, String> part =
        wanted -> "(" + generate(wanted, scope, depth - 1, random) + ")";
    LetType other = anyType(random);
    return switch (random.nextInt(8)) {
      case 0 -> leaf(type, scope, random);
      case 1 -> "print " + part.apply(type);
      case 2 ->
          "if "
              + part.apply(LetType.BOOL)
              + " then "
              + part.apply(type)
              + " else "
              + part.apply(type);
      case 3, 4 ->
          type == LetType.INT
              ? part.apply(type) + " + " + part.apply(type)
              : part.apply(other) + " == " + part.apply(other);
      default -> {
        String name = NAMES.get(random.nextInt(NAMES.size()));
        Map<String, LetType> inner = new HashMap<>(scope);
        inner.put(name, other);
        yield "let "
            + name
            + " = "
            + part.apply(other)
            + " in "
            + generate(type, inner, depth - 1, random);
      }
    };
  }

  private static String leaf(LetType type, Map<String, LetType> scope, Random random) {
    List<String> usable = NAMES.stream().filter(name -> scope.get(name) == type).toList();
    if (random.nextInt(25) == 0) {
      return "error";
    }
    if (!usable.isEmpty() && random.nextInt(4) > 0) {
      return usable.get(random.nextInt(usable.size()));
    }
    return type == LetType.BOOL
        ? String.valueOf(random.nextBoolean())
        : String.valueOf(random.nextInt(9) == 0 ? Long.MAX_VALUE : random.nextInt(4) - 1);
  }

  private static LetType anyType(Random random) {
    return random.nextBoolean() ? LetType.INT : LetType.BOOL;
  }

  private static LetExpr parse(String text) {
    return Syntax.parse(new SourceFile("random.let", text));
  }
}
