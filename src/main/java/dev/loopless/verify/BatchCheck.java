package dev.loopless.verify;

import dev.loopless.c.CFiles;
import dev.loopless.c.CRenderer;
import dev.loopless.c.Export;
import dev.loopless.matrix.Values;
import dev.loopless.source.Diagnostic;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Op;
import dev.loopless.uir.Target;
import dev.loopless.verify.Expected.Slack;
import dev.loopless.verify.batch.BatchCall;
import dev.loopless.verify.batch.BatchHarness;
import dev.loopless.verify.numeric.Noise;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import dev.loopless.verify.sample.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** Holds each instance of a compiled batch to the interpreter, for batches of awkward sizes. */
final class BatchCheck {
  private static final String STEM = "batch";

  /** Empty, less than a vector, vectors and a rest, and a power of two that is run in tiles. */
  private static final List<Integer> SIZES = List.of(0, 1, 3, 67, 512);

  /** A size is left out if its arrays would hold more numbers than this. */
  private static final int MAX_CELLS = 1_000_000;

  private final Batch batch;
  private final CFiles files;
  private final Routine instance;

  BatchCheck(Routine single, Batch batch) {
    this.batch = batch;
    files = CRenderer.files(STEM, List.of(new Export(single.kernel(), single.signature(), batch)));
    instance = single.instanceOf(batch);
  }

  /** For CUDA on a machine without a GPU. */
  Verdict compileOnly(CCompiler compiler) {
    try (ScratchFolder workspace = new ScratchFolder()) {
      workspace.write(STEM + ".h", files.header());
      compiler.compile(workspace, workspace.write(STEM + files.extension(), files.source()));
      return Verdict.unchecked("it compiles, but there is no GPU to run it");
    } catch (NativeFailure failure) {
      return broken(failure);
    }
  }

  Verdict verdict(CCompiler compiler, List<Sample> unshared) {
    List<Sample> samples =
        instance.ending(unshared.stream().map(sample -> sharing(unshared.get(0), sample)).toList());
    if (samples.isEmpty()) {
      return Verdict.unchecked("no instance ends its loops");
    }
    return FusedProducts.verdict(
        instance, compiler, (each, fusing) -> compare(each, samples, fusing));
  }

  private Verdict compare(
      CCompiler compiler, List<Sample> samples, Function<Sample, Slack> fusing) {
    List<BatchCall> calls = calls(samples);
    Harness.Run run;
    try (ScratchFolder workspace = new ScratchFolder()) {
      run =
          isOnDevice()
              ? BatchHarness.run(
                  compiler, compiler, STEM, files, calls, unused -> instance.signature())
              : BatchHarness.run(
                  LibmTrace.intercepting(compiler, workspace),
                  LibmTrace.recording(compiler, workspace),
                  STEM,
                  files,
                  calls,
                  unused -> instance.signature());
    } catch (NativeFailure failure) {
      return broken(failure);
    }
    LibmTrace libm = new LibmTrace(run.printed());
    int compared = 0;
    for (int s = 0; s < samples.size(); s++) {
      Optional<Expected> expected = Expected.of(instance, samples.get(s), libm);
      Slack slack = fusing.apply(samples.get(s)).or(slack(samples.get(s)));
      for (int c = 0; c < calls.size() && expected.isPresent(); c++) {
        BatchCall call = calls.get(c);
        for (int i = s; i < call.n(); i += samples.size(), compared++) {
          Call one =
              new Call(batch.instance(), call.arguments(i), call.inPlace(), call.unaligned());
          Optional<String> difference =
              expected.get().difference(one, call.instance(run.results().get(c), i), slack);
          if (difference.isPresent()) {
            return Verdict.failed(
                mismatch(call, i).withNote(null, difference.get()), instance, samples.get(s));
          }
        }
      }
    }
    return compared == 0
        ? Verdict.unchecked("no instance has a defined result")
        : Verdict.passed(compared + " instances agree with the interpreter");
  }

  private boolean isOnDevice() {
    return batch.instance().target() == Target.CUDA;
  }

  private Sample sharing(Sample first, Sample sample) {
    List<Values> arguments = new ArrayList<>(sample.arguments());
    batch.shared().forEach(slot -> arguments.set(slot, first.arguments().get(slot)));
    return sample.with(arguments);
  }

  private List<BatchCall> calls(List<Sample> samples) {
    Trials trials = new Trials(instance, samples);
    List<List<long[]>> buffers =
        samples.stream().map(sample -> trials.call(sample, Map.of()).buffers()).toList();
    List<BatchCall> calls = new ArrayList<>();
    for (int n : SIZES) {
      Map<Integer, Integer> inPlace = new TreeMap<>(trials.pairing(SIZES.indexOf(n)));
      inPlace.values().removeAll(batch.shared());
      if (n * instance.cells() <= MAX_CELLS) {
        calls.add(new BatchCall(batch, n, buffers, Map.of(), false));
        calls.add(new BatchCall(batch, n, buffers, inPlace, true));
      }
    }
    return calls;
  }

  /** A GPU's own elementary functions cannot be traced, so their effect is measured instead. */
  private Slack slack(Sample sample) {
    boolean untraced =
        isOnDevice()
            && (batch.instance().isRolled()
                || batch.instance().withCallees().stream()
                    .flatMap(function -> function.graph().nodes().stream())
                    .anyMatch(
                        node -> node.op() instanceof Op.Apply apply && apply.op().isElementary()));
    if (!untraced) {
      return Slack.NONE;
    }
    Noise noise = Noise.of(instance, sample);
    return (output, cell, distance) -> Noise.explains(noise.moved(output, cell), distance);
  }

  private Diagnostic mismatch(BatchCall call, int i) {
    return Diagnostic.error(
        instance.span(),
        batch.name()
            + " differs from the interpreter at instance "
            + i
            + " of "
            + call.n()
            + (call.unaligned() ? ", with unaligned arrays" : "")
            + (call.inPlace().isEmpty() ? "" : ", in place"));
  }

  private Verdict broken(NativeFailure failure) {
    return Verdict.failed(
        Diagnostic.error(instance.span(), batch.name() + " fails")
            .withNote(null, String.valueOf(failure.getMessage())));
  }
}
