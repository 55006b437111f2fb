package dev.loopless.c.wrap;

import dev.loopless.abi.Member;
import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.c.Export;
import dev.loopless.matrix.Kernel;
import dev.loopless.source.Diagnostic;

/**
 * A kernel to wrap.
 *
 * @param source as elaborated, with its derivatives still to be taken
 * @param export as {@code STEM.h} declares it
 */
public record WrappedKernel(Kernel source, Export export) {
  String cName() {
    return export.kernel().name();
  }

  Signature signature() {
    return export.signature();
  }

  /** The matrix that a member is, or the first that it holds. */
  Parameter matrix(Member member) {
    return signature().parameters().get(member.slots().get(0));
  }

  Diagnostic refusal(Wrapper wrapper, String reason) {
    return Diagnostic.error(
        source.span(), "--wrap " + wrapper + " cannot express " + source.name() + ": " + reason);
  }
}
