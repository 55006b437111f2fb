package dev.loopless.verify;

import dev.loopless.uir.Type;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The ways to call a kernel that the C interface allows, all of which must give one answer. */
final class Trials {
  /** What outputs hold before a call, so that an entry left unwritten shows. */
  static final double UNWRITTEN = -7777.25;

  /** How many samples each pairing of outputs with inputs is tried on, at the least. */
  private static final int SAMPLES_PER_PAIRING = 3;

  /**
   * @param sample an index into the samples
   * @param manner how the call is special, as a phrase that starts with a space, or empty
   */
  record Trial(int sample, Call call, String manner) {}

  private final Routine routine;
  private final List<Sample> samples;

  Trials(Routine routine, List<Sample> samples) {
    this.routine = routine;
    this.samples = samples;
  }

  /** The plainest first, so that a failure is reported in its simplest form. */
  List<Trial> all() {
    List<Trial> trials = new ArrayList<>();
    for (int i = 0; i < samples.size(); i++) {
      trials.add(new Trial(i, call(samples.get(i), Map.of()), ""));
    }
    for (int i = 0; i < samples.size(); i++) {
      Call unaligned = trials.get(i).call().withUnalignedArrays();
      trials.add(new Trial(i, unaligned, " with unaligned arrays"));
    }
    for (int i = 0; i < samples.size(); i++) {
      Sample spoiled = routine.spoiled(samples.get(i));
      if (!spoiled.equals(samples.get(i))) {
        trials.add(
            new Trial(
                i, call(spoiled, Map.of()), " with NaN in the entries that a structure fixes"));
      }
    }
    int turns =
        Math.max(samples.size(), SAMPLES_PER_PAIRING * routine.kernel().parameters().size());
    for (int turn = 0; turn < turns; turn++) {
      Map<Integer, Integer> pairing = pairing(turn / SAMPLES_PER_PAIRING);
      int i = turn % samples.size();
      if (!pairing.isEmpty()) {
        trials.add(new Trial(i, call(samples.get(i), pairing), describe(pairing)));
      }
    }
    return trials;
  }

  Call call(Sample sample, Map<Integer, Integer> inPlace) {
    List<long[]> buffers = routine.buffers(sample);
    for (int slot = routine.inputs().size(); slot < buffers.size(); slot++) {
      Arrays.fill(buffers.get(slot), routine.type(slot).dtype().encode(UNWRITTEN));
    }
    return new Call(routine.kernel(), buffers, inPlace, false);
  }

  /** Outputs take the arrays of inputs of their type. As the shift grows, every pair comes up. */
  Map<Integer, Integer> pairing(int shift) {
    Map<Integer, Integer> pairing = new TreeMap<>();
    int end = routine.inputs().size() + routine.signature().outputs().size();
    for (int slot = routine.inputs().size(); slot < end; slot++) {
      List<Integer> inputs = slots(Role.INPUT, routine.type(slot));
      List<Integer> outputs = slots(Role.OUTPUT, routine.type(slot));
      int partner = (outputs.indexOf(slot) + shift) % Math.max(inputs.size(), outputs.size());
      if (partner < inputs.size()) {
        pairing.put(slot, inputs.get(partner));
      }
    }
    return pairing;
  }

  private List<Integer> slots(Role role, Type type) {
    return IntStream.range(0, routine.kernel().parameters().size())
        .filter(slot -> routine.kernel().parameters().get(slot).role() == role)
        .filter(slot -> routine.type(slot).equals(type))
        .boxed()
        .toList();
  }

  private String describe(Map<Integer, Integer> pairing) {
    return pairing.entrySet().stream()
        .map(
            pair ->
                routine.parameterName(pair.getKey())
                    + " in place of "
                    + routine.parameterName(pair.getValue()))
        .collect(Collectors.joining(" and ", " with ", ""));
  }
}
