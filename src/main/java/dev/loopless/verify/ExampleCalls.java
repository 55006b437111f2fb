package dev.loopless.verify;

import dev.loopless.matrix.Values;
import dev.loopless.scalar.Semantics;
import dev.loopless.verify.sample.RandomSamples;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Calls on a kernel's example arguments, and on others near them. Each finds the state that the one
 * before has left, so that they reach what no random state would.
 */
final class ExampleCalls {
  private static final int COUNT = 8;

  /** How far a number moves, relative to its size. */
  private static final double SPREAD = 0.05;

  private static final String ORIGIN = " from --args";

  private ExampleCalls() {}

  static boolean made(Sample sample) {
    return sample.origin().endsWith(ORIGIN);
  }

  static List<Sample> of(Routine routine, List<Values> example, long seed) {
    Random random = new Random(seed);
    List<Sample> samples = new ArrayList<>();
    Map<Integer, Values> state = new HashMap<>();
    for (int call = 1; call <= COUNT && !example.isEmpty(); call++) {
      List<Values> arguments = new ArrayList<>();
      for (Values given : example) {
        arguments.add(
            state.getOrDefault(
                arguments.size(),
                call == 1 || isState(routine, arguments.size()) ? given : near(given, random)));
      }
      Sample sample =
          new Sample(
              "call " + call + ORIGIN,
              arguments,
              false,
              call == 1 ? Long.MAX_VALUE : RandomSamples.MOST_TURNS);
      samples.add(sample);
      routine
          .run(sample, Semantics.STANDARD)
          .map(routine.signature()::unpack)
          .filter(
              written ->
                  !routine.signature().canFail() || written.get(written.size() - 1).get(0) == 0)
          .ifPresent(
              written ->
                  routine
                      .signature()
                      .updates()
                      .forEach(
                          (output, input) ->
                              state.put(input, written.get(output - example.size()))));
    }
    return samples;
  }

  private static boolean isState(Routine routine, int slot) {
    return routine.signature().updates().containsValue(slot);
  }

  /** Whole numbers stay, since they may be flags or indices, and so do ties between entries. */
  private static Values near(Values given, Random random) {
    Map<Double, Double> factors = new HashMap<>();
    return new Values(
        given.shape(),
        given.dtype(),
        at ->
            given.number(at) % 1 == 0
                ? given.get(at)
                : given
                    .dtype()
                    .encode(
                        given.number(at)
                            * factors.computeIfAbsent(
                                Math.abs(given.number(at)),
                                first -> 1 + SPREAD * (2 * random.nextDouble() - 1))));
  }
}
