package dev.loopless.verify;

import dev.loopless.scalar.DType;
import dev.loopless.scalar.Scalars;
import dev.loopless.uir.Type;
import dev.loopless.uir.UirFunction;
import dev.loopless.uir.UirFunction.BufferParameter;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** The bytes that {@code harness.c} reads and writes; its first comment gives the format. */
final class CallFile {
  private CallFile() {}

  static byte[] encode(List<Call> calls, List<UirFunction> kernels) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (Call call : calls) {
      List<BufferParameter> parameters = call.kernel().parameters();
      words(out, kernels.indexOf(call.kernel()), parameters.size());
      for (int slot = 0; slot < parameters.size(); slot++) {
        Type type = parameters.get(slot).buffer().type();
        int width = type.dtype().bytes();
        ByteBuffer cells =
            ByteBuffer.allocate(width * call.length(slot)).order(ByteOrder.nativeOrder());
        for (long value : call.buffers().get(slot)) {
          put(cells, type.dtype(), value);
        }
        words(
            out,
            cells.capacity(),
            call.unaligned() ? width : 0,
            call.inPlace().getOrDefault(slot, slot));
        out.writeBytes(cells.array());
      }
    }
    return out.toByteArray();
  }

  static List<List<long[]>> decode(List<Call> calls, byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    List<List<long[]>> results = new ArrayList<>();
    try {
      for (Call call : calls) {
        List<long[]> buffers = new ArrayList<>();
        for (BufferParameter parameter : call.kernel().parameters()) {
          long[] cells = new long[call.length(buffers.size())];
          for (int i = 0; i < cells.length; i++) {
            cells[i] = get(in, parameter.buffer().dtype());
          }
          buffers.add(cells);
        }
        results.add(buffers);
      }
    } catch (BufferUnderflowException e) {
      throw new NativeFailure("the compiled C ended the program before all calls were made");
    }
    return results;
  }

  private static void words(ByteArrayOutputStream out, long... words) {
    ByteBuffer bytes =
        ByteBuffer.allocate(words.length * Long.BYTES).order(ByteOrder.nativeOrder());
    bytes.asLongBuffer().put(words);
    out.writeBytes(bytes.array());
  }

  private static void put(ByteBuffer out, DType dtype, long value) {
    switch (dtype) {
      case BOOL -> out.put((byte) value);
      case I32 -> out.putInt((int) value);
      case F32 -> out.putInt((int) Scalars.bitcast(DType.F32, DType.I32, value));
      case I64, F64 -> out.putLong(value);
    }
  }

  private static long get(ByteBuffer in, DType dtype) {
    return switch (dtype) {
      case BOOL -> in.get();
      case I32 -> in.getInt();
      case F32 -> Scalars.bitcast(DType.I32, DType.F32, in.getInt());
      case I64, F64 -> in.getLong();
    };
  }
}
