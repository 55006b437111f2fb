package dev.loopless.verify.numeric;

import dev.loopless.matrix.Kernel.Port;
import dev.loopless.verify.sample.Verdict;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Counts the comparisons that found no fault, and tells whether they show anything. */
final class Tally {
  private final List<Port> results;
  private final List<BitSet> agreedEntries;
  private final BitSet agreedOnNonzero = new BitSet();
  private long agreed;
  private long undecided;
  private long notFinite;

  Tally(List<Port> results) {
    this.results = results;
    agreedEntries = results.stream().map(result -> new BitSet()).toList();
  }

  void agreed(int result, int entry, double number) {
    agreed++;
    agreedEntries.get(result).set(entry);
    if (number != 0) {
      agreedOnNonzero.set(result);
    }
  }

  void undecided(boolean eitherIsFinite) {
    undecided += eitherIsFinite ? 1 : 0;
    notFinite += eitherIsFinite ? 0 : 1;
  }

  Verdict verdict(String scope) {
    List<String> open =
        IntStream.range(0, results.size())
            .filter(this::isOpen)
            .mapToObj(result -> results.get(result).name())
            .toList();
    String neverDecided = "no input decides " + String.join(", ", open);
    if (!open.isEmpty() && open.size() == results.size()) {
      return Verdict.unchecked(neverDecided + "; call the kernel in the file where it is finite");
    }
    return Verdict.passed(
        agreed
            + " numbers agree with the reference"
            + scope
            + (notFinite == 0 ? "" : "; " + notFinite + " are not finite")
            + (undecided == 0 ? "" : "; " + undecided + " undecided")
            + (open.isEmpty() ? "" : "; " + neverDecided));
  }

  /** A result's zeros say nothing for it while its other entries are never decided. */
  private boolean isOpen(int result) {
    return !agreedOnNonzero.get(result)
        && agreedEntries.get(result).cardinality() < results.get(result).value().shape().size();
  }
}
