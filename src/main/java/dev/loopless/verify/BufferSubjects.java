package dev.loopless.verify;

import dev.loopless.abi.Signature;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Values;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.UirFunction;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import java.util.List;
import java.util.Optional;

/**
 * Kernels that were written as low-level graphs. Each buffer is a dense vector, and their data is
 * the file's call.
 */
final class BufferSubjects {
  private BufferSubjects() {}

  static Subject of(UirFunction kernel) {
    Routine routine = new Routine(kernel.name(), null, kernel, Signature.of(kernel));
    List<Values> data =
        kernel.parameters().stream()
            .limit(routine.inputs().size())
            .map(each -> data(each.buffer()))
            .toList();
    return new Subject(
        routine, Optional.empty(), List.of(new Sample("the data in the file", data)), List.of());
  }

  private static Values data(Node buffer) {
    List<Long> data = ((Op.Buffer) buffer.op()).data();
    Shape vector = new Shape(buffer.type().size(), 1);
    return new Values(vector, buffer.dtype(), at -> data.isEmpty() ? 0 : data.get(at));
  }
}
