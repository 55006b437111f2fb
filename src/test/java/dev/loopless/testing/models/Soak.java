package dev.loopless.testing.models;

import dev.loopless.compiler.Host;
import dev.loopless.uir.Target;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;

/** Holds the models of a range of seeds to the reference evaluator, on every target. */
public final class Soak {
  private static final List<Target> TARGETS = List.of(Target.values());
  private static final List<Target> RUNNABLE =
      TARGETS.stream().filter(target -> target != Target.CUDA && Host.runs(target)).toList();

  /** One model in so many is also built by the C compiler, which takes far longer. */
  private static final int BUILT_EVERY = 200;

  private static final int SEEDS_PER_REPORT = 500;

  /**
   * What came of one seed.
   *
   * @param failure the shrunk program with its flags, and what is wrong with it
   */
  record Result(Family family, boolean built, boolean decided, Optional<String> failure) {}

  private Soak() {}

  /** Takes the first seed and the number of models, and exits with 1 if any fails. */
  public static void main(String[] arguments) {
    long first = Long.parseLong(arguments[0]);
    long end = first + Long.parseLong(arguments[1]);
    Map<Family, Integer> families = new EnumMap<>(Family.class);
    long built = 0;
    long undecided = 0;
    long failed = 0;
    for (long from = first; from < end; from += SEEDS_PER_REPORT) {
      long to = Math.min(end, from + SEEDS_PER_REPORT);
      for (Result result : LongStream.range(from, to).parallel().mapToObj(Soak::run).toList()) {
        families.merge(result.family, 1, Integer::sum);
        built += result.built ? 1 : 0;
        failed += result.failure.isPresent() ? 1 : 0;
        undecided += result.failure.isEmpty() && !result.decided ? 1 : 0;
        result.failure.ifPresent(System.out::println);
      }
      System.out.printf(
          "seeds %s to %s: %s models on %s targets, %s also built as C, %s undecided, %s failed%n",
          first, to - 1, to - first, TARGETS.size(), built, undecided, failed);
    }
    System.out.println("by family: " + families);
    System.exit(failed == 0 ? 0 : 1);
  }

  static Result run(long seed) {
    Model model = Model.of(new Genes(seed));
    Examination all = Examination.interpreted(model, TARGETS);
    boolean builds = seed % BUILT_EVERY == 0 && all.fault().isEmpty();
    Optional<String> failure = Optional.empty();
    if (builds) {
      Target target = RUNNABLE.get(Math.floorMod(seed / BUILT_EVERY, RUNNABLE.size()));
      failure = shrunk(model, target, each -> Examination.built(each, target));
    } else if (all.fault().isPresent()) {
      failure =
          TARGETS.stream()
              .flatMap(
                  target ->
                      shrunk(model, target, each -> Examination.interpreted(each, List.of(target)))
                          .stream())
              .findFirst()
              .or(all::fault);
    }
    return new Result(model.family(), builds, all.decided(), failure);
  }

  private static Optional<String> shrunk(
      Model model, Target target, Function<Model, Examination> examine) {
    if (examine.apply(model).fault().isEmpty()) {
      return Optional.empty();
    }
    Model simplest = Shrinker.shrink(model, each -> examine.apply(each).fault().isPresent());
    return Optional.of(
        "# Shrunk from seed %s.\n# flags: %s\n%s%s"
            .formatted(
                model.genes().seed(),
                String.join(" ", simplest.flags(target)),
                simplest.source(),
                examine.apply(simplest).fault().orElseThrow()));
  }
}
