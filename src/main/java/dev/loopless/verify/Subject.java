package dev.loopless.verify;

import dev.loopless.uir.Batch;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import dev.loopless.verify.sample.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A kernel to verify.
 *
 * @param ownCalls the arguments that its file gives it
 * @param checks what its language offers beyond the comparison of its C with the interpreter
 */
record Subject(Routine routine, Optional<Batch> batch, List<Sample> ownCalls, List<Check> checks) {
  /** One line of the report. */
  record Check(String title, Function<List<Sample>, Verdict> on) {}
}
