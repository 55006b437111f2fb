package dev.loopless.verify;

import dev.loopless.matrix.Op.Input;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.Structure;
import dev.loopless.matrix.Values;
import dev.loopless.uir.Kernel;
import dev.loopless.uir.Kernel.Parameter;
import dev.loopless.uir.Kernel.Role;
import dev.loopless.uir.Layout;
import dev.loopless.uir.Node;
import dev.loopless.uir.Op;
import dev.loopless.uir.Signature;
import dev.loopless.verify.sample.Routine;
import dev.loopless.verify.sample.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Kernels that were written as low-level graphs. Each buffer is a dense vector, and their data is
 * the file's call.
 */
final class BufferSubjects {
  private BufferSubjects() {}

  static Subject of(Kernel kernel) {
    List<Parameter> parameters = kernel.parameters();
    int arguments = parameters.size();
    while (arguments > 0 && parameters.get(arguments - 1).role() == Role.OUTPUT) {
      arguments--;
    }
    List<Input> inputs = new ArrayList<>();
    for (Parameter parameter : parameters.subList(0, arguments)) {
      Node buffer = parameter.buffer();
      inputs.add(
          new Input(
              inputs.size(), parameter.name(), shape(buffer), buffer.dtype(), Structure.DENSE));
    }
    List<Signature.Matrix> vectors =
        parameters.stream()
            .map(
                each ->
                    new Signature.Matrix(
                        each.buffer().type().size(), 1, "", Signature.Storage.FULL))
            .toList();
    Routine routine =
        new Routine(kernel.name(), null, inputs, kernel, new Signature("", Layout.COL, vectors));
    List<Values> data =
        parameters.stream().limit(arguments).map(each -> data(each.buffer())).toList();
    return new Subject(
        routine, Optional.empty(), List.of(new Sample("the data in the file", data)), List.of());
  }

  private static Values data(Node buffer) {
    List<Long> data = ((Op.Buffer) buffer.op()).data();
    return new Values(shape(buffer), buffer.dtype(), at -> data.isEmpty() ? 0 : data.get(at));
  }

  private static Shape shape(Node buffer) {
    return new Shape(buffer.type().size(), 1);
  }
}
