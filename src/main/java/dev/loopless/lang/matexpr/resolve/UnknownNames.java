package dev.loopless.lang.matexpr.resolve;

import dev.loopless.lang.matexpr.syntax.Tree;
import dev.loopless.source.Diagnostic;
import dev.loopless.source.Span;
import dev.loopless.source.Spelling;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Says why a name means nothing: a habit, a part of Julia outside the subset, or a misspelling. */
final class UnknownNames {
  /** Names from MATLAB, NumPy and C, each with its translation. */
  private static final Map<String, String> HABITS =
      table(
          "eye identity_matrix: write I, or Matrix(1.0I, n, n) for a matrix to assign into",
          "np numpy math linalg: call functions by their plain names, as in sin(x) and norm(v)",
          "array: write a matrix as [a b; c d] and a vector as [a, b]",
          "numel len: write length",
          "shape: write size",
          "trace: write tr",
          "chol: write cholesky",
          "atan2 arctan2: write atan(y, x)",
          "arcsin arccos arctan: write asin, acos or atan",
          "pow power mpower: write x ^ y",
          "fabs: write abs",
          "fmod: write rem",
          "fmin fmax: write min or max",
          "ln: write log",
          "e: write exp(x) or ℯ",
          "clip: write clamp",
          "solve linsolve mldivide: write A \\ b",
          "matmul mtimes: write A * B",
          "horzcat hstack: write [A B]",
          "vertcat vstack concatenate: write [A; B]",
          "blkdiag: write the blocks out, as in [A zeros(2, 3); zeros(3, 2) B]",
          "range arange linspace: write a range as 1:n or 0:0.1:1",
          "True False: write true or false",
          "None: write nothing",
          "inf nan: write Inf or NaN",
          "endif endfor endfunction: close every block with end",
          "gradient grad diff derivative ForwardDiff Zygote: write deriv(f, x), with f an expression",
          "eig: write eigen(A) or eigvals(A)",
          "expm sqrtm logm: write exp(A), sqrt(A) or log(A)",
          "dlyap: write lyapd(A, Q)",
          "hessian: write deriv(deriv(f, x), x)");

  /** Parts of Julia that have no fixed size or no straight-line form. */
  private static final Map<String, String> UNSUPPORTED =
      table(
          "rand randn: kernels are deterministic; pass random numbers in as arguments",
          "schur: a symmetric matrix has eigen, and any matrix has svd",
          "nullspace: its size depends on the rank; take the last columns of svd(A).V",
          "ldlt lyap sylvester: solve a square system with \\ or cholesky",
          "pop! insert! deleteat! resize! filter findall unique:"
              + " sizes are fixed at compile time; use a comprehension",
          "findfirst: use min, max and ?: instead",
          "print println display show disp fprintf: run prints the value of each top-level expression",
          "im complex Complex ComplexF64 cis: numbers are real",
          "Float32 Float16 BigFloat: write Float64, and compile with --float f32",
          "Int32 Int16 Int8 UInt UInt8 UInt32 UInt64 BigInt Rational: integers are Int64",
          "Dict Set string missing: values are numbers, arrays, tuples and functions",
          "log2 log10 exp2 exp10 cbrt: write it with log or ^, as in log(10, x) or 10^x",
          "sind cosd tand asind acosd atand sinpi cospi: write it in radians, as in sin(deg2rad(x))",
          "sec csc cot sinc asinh acosh atanh erf gamma: write it with the elementary functions",
          "mean var std cov median: write it with sum and length",
          "isposdef: write issuccess(cholesky(A))",
          "issymmetric ishermitian: write A == A'",
          "UnitLowerTriangular UnitUpperTriangular: write tril(A, -1) + I or triu(A, 1) + I",
          "diagind: write it with size, length and ranges",
          "Tridiagonal Bidiagonal SymTridiagonal: write Diagonal(v), or literal zeros",
          "cat hvcat stack permutedims circshift: write it with brackets, hcat, vcat and indices",
          "accumulate: write a for loop or a comprehension",
          "fld cld divrem: write it with ÷, mod and the other operators",
          "fma evalpoly: write the products and sums out, as in a * b + c",
          "signbit flipsign: write it with copysign",
          "Vararg: write xs::T...",
          "broadcast: write a dot, as in f.(x)",
          "sparse spzeros: zeros(m, n) and literal zeros cost nothing");

  /** Advice takes a search through the program, so a flood of errors gets none. */
  private static final int MAX_ADVISED = 100;

  private UnknownNames() {}

  private static Map<String, String> table(String... rows) {
    Map<String, String> table = new HashMap<>();
    for (String row : rows) {
      String[] parts = row.split(": ", 2);
      Arrays.stream(parts[0].split(" ")).forEach(name -> table.put(name, parts[1]));
    }
    return table;
  }

  static Diagnostic describe(Tree.Name name, LexicalScope scope, Resolution soFar) {
    String text = name.text();
    if (UNSUPPORTED.containsKey(text)) {
      return Diagnostic.error(name.span(), text + " is not supported")
          .withHelp(UNSUPPORTED.get(text));
    }
    Diagnostic error = Diagnostic.error(name.span(), text + " is not defined");
    if (soFar.errors().size() >= MAX_ADVISED) {
      return error;
    }
    Span span = name.span();
    if (span.file().slice(span.file().lineStart(span.line()), span.start()).strip().endsWith("%")) {
      return error.withHelp("% is the remainder; comments start with #");
    }
    for (Resolution.Occurrence other : soFar.occurrences()) {
      LexicalScope home = other.binding().scope();
      if (other.name().text().equals(text)
          && home.span() != null
          && other.name().span().file().equals(span.file())
          && Objects.equals(home.function(), scope.function())) {
        return error.withNote(
            other.name().span(),
            "this "
                + text
                + " is local to its loop or let; it must be assigned before that to outlive it");
      }
    }
    if (HABITS.containsKey(text)) {
      return error.withHelp(HABITS.get(text));
    }
    List<Binding> visible = scope.visible();
    // The program's own names are the likeliest, and a built-in with a letter too many.
    List<String> own =
        visible.stream()
            .filter(
                binding ->
                    binding.kind() != Binding.Kind.BUILT_IN || text.startsWith(binding.name()))
            .map(Binding::name)
            .toList();
    return Spelling.suggest(
        error,
        text,
        Spelling.nearest(text, own).isPresent()
            ? own
            : visible.stream().map(Binding::name).toList());
  }

  static Diagnostic notAnArgument(Tree.Name name, Tree.Function function) {
    List<String> arguments =
        function.signature().parameters().stream()
            .flatMap(parameter -> parameter.target().boundNames().stream())
            .map(Tree.Name::text)
            .toList();
    String message = name.text() + " is not an argument of " + function.title();
    return Spelling.suggest(Diagnostic.error(name.span(), message), name.text(), arguments);
  }
}
