package dev.loopless.verify.numeric;

import dev.loopless.verify.numeric.Line.Point;
import dev.loopless.verify.numeric.Line.Slope;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Judges a slope by central differences with ever shorter steps. An entry is right once a
 * difference agrees with it. It is wrong once the differences settle elsewhere, on a smooth piece,
 * and nothing excuses that. If neither happens it is undecided.
 */
final class Differences {
  private static final double[] STEPS = {1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9};
  static final double TOLERANCE = 1e-6;

  /** How many times a discrepancy must exceed each thing that might explain it. */
  private static final double MARGIN = 30;

  enum Judgement {
    RIGHT,
    WRONG,
    UNDECIDED
  }

  /** One entry of the slope, with the last difference quotient that was taken for it. */
  record Entry(Judgement judgement, double slope, double difference) {
    boolean isOpen() {
      return judgement == Judgement.UNDECIDED && Double.isFinite(slope);
    }
  }

  private final Line line;
  private final Slope slope;
  private final Point centre;

  /** A slope of exactly 0 is measured against its neighbours. */
  private final double floor;

  private Differences(Line line) {
    this.line = line;
    slope = line.slope();
    centre = line.at(0);
    floor = Noise.magnitude(slope.terms()) / 1000;
  }

  static List<Entry> judge(Line line) {
    return new Differences(line).descend();
  }

  private List<Entry> descend() {
    Entry[] entries = new Entry[slope.values().length];
    Arrays.setAll(entries, i -> new Entry(Judgement.UNDECIDED, slope.values()[i], Double.NaN));
    for (int at = 0; at < STEPS.length && Arrays.stream(entries).anyMatch(Entry::isOpen); at++) {
      Step step = new Step(STEPS[at]);
      Arrays.setAll(entries, i -> entries[i].isOpen() ? step.judge(i, entries[i]) : entries[i]);
    }
    return List.of(entries);
  }

  private final class Step {
    private final double length;
    private final Point ahead;
    private final Point behind;
    private double @Nullable [] excuse;

    Step(double length) {
      this.length = length;
      ahead = line.at(length);
      behind = line.at(-length);
    }

    Entry judge(int i, Entry before) {
      double forward = (ahead.values()[i] - centre.values()[i]) / length;
      double backward = (centre.values()[i] - behind.values()[i]) / length;
      double central = (forward + backward) / 2;
      double discrepancy = Math.abs(central - before.slope());
      if (discrepancy <= TOLERANCE * (slope.terms()[i] + floor)) {
        return new Entry(Judgement.RIGHT, before.slope(), central);
      }
      double trifle = discrepancy / MARGIN;
      boolean wrong =
          ahead.piece() == centre.piece()
              && behind.piece() == centre.piece()
              && Math.abs(forward - backward) < trifle
              && Math.abs(central - before.difference()) < trifle
              && Math.ulp(centre.values()[i]) / length < trifle
              && excuse()[i] < trifle;
      return new Entry(wrong ? Judgement.WRONG : Judgement.UNDECIDED, before.slope(), central);
    }

    private double[] excuse() {
      if (excuse == null) {
        excuse = line.excuse(length);
      }
      return excuse;
    }
  }
}
