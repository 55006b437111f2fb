package dev.loopless.lang.matexpr.builtin;

import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Matrix;
import dev.loopless.front.value.Value;
import dev.loopless.scalar.ScalarOp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of the table. Checking, hover, completion and the reference page all come from it.
 *
 * @param signature as in {@code sum([f,] xs...; dims)}: brackets mark optional arguments, dots any
 *     number of them, and keywords follow the semicolon. A constant or a type is its bare name.
 * @param entrywise what {@code f.(…)} does to whole matrices at once, if it need not go one by one
 */
public record Builtin(
    String name,
    String signature,
    String documentation,
    Arity arity,
    Elaboration elaboration,
    @Nullable Entrywise entrywise)
    implements Value.Callable {

  /** What a call stands for. */
  public interface Elaboration {
    Value apply(Invocation call);
  }

  /** A scalar function of each entry, whose operands are broadcast. */
  public interface Entrywise {
    Matrix apply(Algebra algebra, Matrix[] operands);
  }

  /** The arguments that a signature allows. */
  public record Arity(int least, int most, List<String> keywords) {
    static Arity of(String parameters) {
      int semicolon = parameters.indexOf(';');
      String positional = semicolon < 0 ? parameters : parameters.substring(0, semicolon);
      int least = 0;
      int most = 0;
      boolean optional = false;
      for (int at = 0; at < positional.length(); at++) {
        char c = positional.charAt(at);
        optional = c == '[' || (optional && c != ']');
        if (Character.isLetter(c) && (at == 0 || !Character.isLetter(positional.charAt(at - 1)))) {
          most++;
          least += optional ? 0 : 1;
        }
      }
      boolean variadic = positional.contains("...");
      return new Arity(
          variadic ? least - 1 : least,
          variadic ? Integer.MAX_VALUE : most,
          semicolon < 0
              ? List.of()
              : List.of(parameters.substring(semicolon + 1).replace(" ", "").split(",")));
    }
  }

  static Builtin of(String signature, String documentation, Elaboration elaboration) {
    int open = signature.indexOf('(');
    String name = open < 0 ? signature : signature.substring(0, open);
    Arity arity = Arity.of(open < 0 ? "" : signature.substring(open + 1, signature.length() - 1));
    return new Builtin(name, signature, documentation, arity, elaboration, null);
  }

  /** A function of scalars, which takes a matrix only with a dot. */
  static Builtin scalar(String signature, String documentation, Entrywise entrywise) {
    return of(signature, documentation, call -> entrywise.apply(call.algebra(), call.scalars()))
        .dotted(entrywise);
  }

  static Builtin scalar(String signature, String documentation, ScalarOp op) {
    return scalar(signature, documentation, (algebra, x) -> algebra.map(op, x));
  }

  Builtin dotted(Entrywise each) {
    return new Builtin(name, signature, documentation, arity, elaboration, each);
  }

  /** The same function under another name. */
  Builtin alias(String other) {
    String renamed = other + signature.substring(name.length());
    return new Builtin(
        other, renamed, "The same as `" + name + "`.", arity, elaboration, entrywise);
  }

  /** Whether the name stands for the result of its elaboration, and not for a function. */
  public boolean isConstant() {
    return name.equals(signature);
  }
}
