package dev.loopless.uir.print;

import com.google.gson.JsonPrimitive;
import dev.loopless.scalar.DType;
import dev.loopless.uir.Output;
import java.util.List;

/** Prints the contents of buffers as JSON. NaN and the infinities are strings. */
public final class BufferJson {
  private BufferJson() {}

  /** One object on each line. */
  public static String lines(List<Output> outputs) {
    StringBuilder text = new StringBuilder();
    for (Output output : outputs) {
      DType dtype = output.parameter().buffer().dtype();
      text.append("{\"kernel\":").append(new JsonPrimitive(output.kernel().name()));
      text.append(",\"buffer\":").append(new JsonPrimitive(output.parameter().name()));
      text.append(",\"dtype\":\"").append(dtype).append("\",\"data\":[");
      String separator = "";
      for (long cell : output.cells()) {
        String literal = LiteralText.of(dtype, cell);
        text.append(separator)
            .append(Double.isFinite(dtype.decode(cell)) ? literal : '"' + literal + '"');
        separator = ",";
      }
      text.append("]}\n");
    }
    return text.toString();
  }
}
