package dev.loopless.verify.batch;

import dev.loopless.abi.Member;
import dev.loopless.abi.Signature;
import dev.loopless.c.CFiles;
import dev.loopless.c.print.Prototype;
import dev.loopless.c.print.ScalarSyntax;
import dev.loopless.uir.Batch;
import dev.loopless.uir.Target;
import dev.loopless.uir.UirFunction.BufferParameter;
import dev.loopless.uir.UirFunction.Role;
import dev.loopless.verify.CCompiler;
import dev.loopless.verify.Call;
import dev.loopless.verify.Harness;
import dev.loopless.verify.ScratchFolder;
import dev.loopless.verify.StructAdapter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Makes batch calls through the {@link Harness}, by way of a small C function for each. */
public final class BatchHarness {
  private static final Duration LIMIT = Duration.ofMinutes(5);

  private static final String DEVICE_MEMORY =
      """
      #include <stdio.h>
      #include <stdlib.h>

      static void LOOPLESS_check(cudaError_t error) {
        if (error == cudaSuccess) return;
        fprintf(stderr, "CUDA: %s\\n", cudaGetErrorString(error));
        exit(1);
      }

      static void *LOOPLESS_upload(const void *host, size_t bytes) {
        void *device = NULL;
        if (bytes == 0) return device;
        LOOPLESS_check(cudaMalloc(&device, bytes));
        LOOPLESS_check(cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice));
        return device;
      }

      static void LOOPLESS_download(const void *host, const void *device, size_t bytes) {
        if (bytes > 0) LOOPLESS_check(cudaMemcpy((void *)host, device, bytes, cudaMemcpyDeviceToHost));
      }
      """;

  private BatchHarness() {}

  /**
   * Builds generated files and makes the calls.
   *
   * @param generated compiles the generated source, which may be CUDA
   * @param compiler compiles the harness, and links
   * @return for each call, the last contents of each whole array
   * @throws dev.loopless.verify.NativeFailure if the build or the run fails
   */
  public static Harness.Run run(
      CCompiler generated, CCompiler compiler, String stem, CFiles files, List<BatchCall> calls) {
    return run(generated, compiler, stem, files, calls, batch -> Signature.of(batch.instance()));
  }

  /** The same for batches that may share structs. */
  public static Harness.Run run(
      CCompiler generated,
      CCompiler compiler,
      String stem,
      CFiles files,
      List<BatchCall> calls,
      Function<Batch, Signature> signature) {
    boolean cuda = calls.get(0).batch().instance().target() == Target.CUDA;
    StringBuilder source =
        new StringBuilder("#include \"" + stem + ".h\"\n" + (cuda ? DEVICE_MEMORY : ""));
    List<Call> flattened = new ArrayList<>();
    for (BatchCall call : calls) {
      Call flat = call.flattened("LOOPLESS_batch" + flattened.size());
      flattened.add(flat);
      source.append(Prototype.of(flat.kernel())).append(" {\n");
      List<Member> members = signature.apply(call.batch()).batchMembers(call.batch().shared());
      for (Member member : members) {
        if (member instanceof Member.Struct struct) {
          source.append(StructAdapter.filled(struct, flat.kernel()));
        }
      }
      source.append(cuda ? onDevice(call, flat, members) : onHost(call, members)).append("}\n");
    }
    try (ScratchFolder workspace = new ScratchFolder()) {
      workspace.write(stem + ".h", files.header());
      // Not named after the stem, which may be the name of a file of the harness.
      String object =
          generated
              .compile(workspace, workspace.write("generated" + files.extension(), files.source()))
              .toString();
      return Harness.build(
              workspace,
              compiler.with(object),
              source.toString(),
              flattened.stream().map(Call::kernel).toList())
          .runPrinting(flattened, LIMIT);
    }
  }

  private static String onHost(BatchCall call, List<Member> members) {
    List<String> arguments = new ArrayList<>(List.of(Integer.toString(call.n())));
    for (Member member : members) {
      arguments.add(
          member instanceof Member.Struct struct
              ? "&" + StructAdapter.variable(struct)
              : "p" + member.slots().get(0));
    }
    return ScalarSyntax.call(call.batch().name(), arguments) + ";\n";
  }

  private static String onDevice(BatchCall call, Call flat, List<Member> members) {
    List<String> arguments = new ArrayList<>(List.of(Integer.toString(call.n())));
    StringBuilder uploads = new StringBuilder();
    StringBuilder downloads = new StringBuilder();
    StringBuilder frees = new StringBuilder();
    List<BufferParameter> parameters = flat.kernel().parameters();
    for (Member member : members) {
      int slot = member.slots().get(0);
      BufferParameter parameter = parameters.get(slot);
      String host = parameter.name();
      String device = "d" + call.inPlace().getOrDefault(slot, slot);
      String bytes = parameter.buffer().type().size() + " * sizeof *" + host;
      if (member instanceof Member.Struct struct) {
        host = "&" + StructAdapter.variable(struct);
        bytes = "sizeof *" + host;
      }
      arguments.add(parameter.role() == Role.VALUE ? host : device);
      if (parameter.role() == Role.VALUE) {
        continue;
      }
      downloads.append("LOOPLESS_download(%s, %s, %s);\n".formatted(host, device, bytes));
      if (!call.inPlace().containsKey(slot)) {
        uploads.append("void *%s = LOOPLESS_upload(%s, %s);\n".formatted(device, host, bytes));
        frees.append("LOOPLESS_check(cudaFree(").append(device).append("));\n");
      }
    }
    arguments.add("0");
    return uploads
        + "LOOPLESS_check("
        + ScalarSyntax.call(call.batch().name(), arguments)
        + ");\n"
        + downloads
        + frees;
  }
}
