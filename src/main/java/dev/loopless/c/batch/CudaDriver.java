package dev.loopless.c.batch;

import static dev.loopless.c.print.ScalarSyntax.call;

import dev.loopless.abi.Signature;
import dev.loopless.c.print.TranslationUnit;
import dev.loopless.uir.Batch;
import java.util.ArrayList;
import java.util.List;

/** A launch with a thread for each instance. Neighbouring threads read neighbouring numbers. */
final class CudaDriver implements BatchDriver {
  /** Small blocks fit on a multiprocessor even when each thread takes all its 255 registers. */
  private static final int THREADS = 128;

  private final Batch batch;
  private final Signature signature;
  private final BatchArguments arguments;
  private final String stream;

  CudaDriver(Batch batch, Signature signature) {
    this.batch = batch;
    this.signature = signature;
    this.arguments = new BatchArguments(batch, signature);
    this.stream = arguments.scope.fresh("stream");
  }

  @Override
  public String prototype() {
    List<String> parameters = arguments.declareAll();
    parameters.add("cudaStream_t " + stream);
    return "cudaError_t " + call(batch.name(), parameters);
  }

  @Override
  public void define(TranslationUnit unit) {
    if (batch.instance().isRolled()) {
      Gathering.define(gatherer(), batch, signature, unit);
    } else {
      unit.addParts(batch);
    }
    String grid = "ll_grid_" + batch.instance().name();
    unit.add(
        "static __global__ void __launch_bounds__(%s) %s"
            .formatted(THREADS, call(grid, arguments.declareAll())),
        thread().indent(2));
    unit.add("extern \"C\" " + prototype(), launch(grid).indent(2));
  }

  private String gatherer() {
    return "ll_one_" + batch.instance().name();
  }

  private String thread() {
    String i = arguments.scope.fresh("i");
    return """
        const size_t %1$s = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
        if (%1$s >= %2$s) return;
        %3$s%4$s
        """
        .formatted(
            i,
            arguments.n,
            arguments.setup(),
            batch.instance().isRolled()
                ? arguments.instanceAt(gatherer(), i)
                : arguments.lanesAt(i));
  }

  /** The largest grid has 2³¹ - 1 blocks, whose instances would take a terabyte per entry. */
  private String launch(String grid) {
    List<String> addresses = new ArrayList<>(List.of("&" + arguments.n));
    arguments.scope.members().forEach(name -> addresses.add("&" + name));
    return """
        if (%1$s == 0) return cudaSuccess;
        const size_t %2$s = (%1$s - 1) / %3$s + 1;
        if (%2$s > INT32_MAX) return cudaErrorInvalidValue;
        void *%4$s[] = {%5$s};
        return cudaLaunchKernel(%6$s, dim3((unsigned)%2$s), dim3(%3$s), %4$s, 0, %7$s);
        """
        .formatted(
            arguments.n,
            arguments.scope.fresh("blocks"),
            THREADS,
            arguments.scope.fresh("arguments"),
            String.join(", ", addresses),
            grid,
            stream);
  }
}
