package dev.loopless.verify;

import dev.loopless.uir.UirFunction;
import java.util.List;
import java.util.Map;

/**
 * One call of a kernel's C function.
 *
 * @param buffers the first contents of each parameter, as the interpreter takes them. Any cells
 *     past its size are a margin, which is given back too.
 * @param inPlace for some outputs' slots, the slot of the input whose array they are given
 * @param unaligned whether arrays start one element past an address that malloc would give
 */
public record Call(
    UirFunction kernel, List<long[]> buffers, Map<Integer, Integer> inPlace, boolean unaligned) {
  /** With an aligned array of its own for each parameter. */
  public static Call of(UirFunction kernel, List<long[]> buffers) {
    return new Call(kernel, buffers, Map.of(), false);
  }

  public Call withInPlace(int output, int input) {
    return new Call(kernel, buffers, Map.of(output, input), unaligned);
  }

  /** How many cells a parameter's array has. */
  int length(int slot) {
    return Math.max(buffers.get(slot).length, kernel.parameters().get(slot).buffer().type().size());
  }

  public Call withUnalignedArrays() {
    return new Call(kernel, buffers, inPlace, true);
  }
}
