package dev.loopless.c.wrap;

import static dev.loopless.c.print.CStrings.literal;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loopless.abi.Member;
import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.abi.Storage;
import dev.loopless.c.StatusCodes;
import dev.loopless.c.name.CNames;
import dev.loopless.c.print.ScalarSyntax;
import dev.loopless.matrix.Shape;
import dev.loopless.matrix.SourceCall;
import dev.loopless.scalar.DType;
import dev.loopless.source.DiagnosticException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A gateway from MATLAB and Octave to one kernel. Its variables' names can be no kernel's. */
final class MexSource {
  /** MATLAB's {@code namelengthmax}. */
  private static final int LONGEST_NAME = 63;

  private final WrappedKernel kernel;
  private final StringBuilder body = new StringBuilder();
  private final List<String> passed = new ArrayList<>();
  private final Map<Integer, String> cells = new HashMap<>();

  private MexSource(WrappedKernel kernel) {
    this.kernel = kernel;
  }

  static void print(WrapJob job) {
    job.requireFreeNames(Wrapper.MEX, "(mx|mex|mw)[A-Z].*|[np][lr]hs");
    job.forEachKernel(
        kernel -> {
          SourceCall call = kernel.source().call();
          if (call == null && job.kernels.get(0).source().call() != null) {
            // This only makes a state, which the gateway of a MATLAB function holds itself.
            return;
          }
          String name = kernel.cName() + "_mex";
          if (name.length() > LONGEST_NAME) {
            throw new DiagnosticException(
                kernel.refusal(
                    Wrapper.MEX,
                    name + " is longer than MATLAB's " + LONGEST_NAME + " characters"));
          }
          job.addCode(
              name + ".c",
              """
              #include "%s.h"

              %s
              void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
              %s}
              """
                  .formatted(
                      job.stem,
                      WrapText.runtime("mex.c")
                          + (call == null ? "" : "\n" + WrapText.runtime("mex-call.c")),
                      (call == null ? new MexSource(kernel).body() : MexCall.body(kernel, call))
                          .indent(2)));
        });
  }

  private String body() {
    Signature signature = kernel.signature();
    List<Member> arguments = signature.arguments();
    List<Member> results = signature.results();
    String usage =
        "[" + names(results) + "] = " + kernel.cName() + "_mex(" + names(arguments) + ")";
    body.append("(void)plhs, (void)prhs;\n");
    body.append(
        "loopless_check_counts(nlhs, nrhs, %s, %s, %s);\n"
            .formatted(results.size(), arguments.size(), literal(usage)));
    for (int at = 0; at < arguments.size(); at++) {
      Member argument = arguments.get(at);
      allocate(argument, "loopless_in" + at);
      read(argument, "prhs[" + at + "]", argument.name());
    }
    for (int at = 0; at < results.size(); at++) {
      allocate(results.get(at), "loopless_out" + at);
    }
    body.append(call(kernel, passed));
    for (int at = 0; at < results.size(); at++) {
      // There is room for the first result even if none is asked for: it becomes ans.
      String place = "plhs[" + at + "]";
      body.append(at == 0 ? "{\n" : "if (nlhs > " + at + ") {\n");
      body.append(write(results.get(at), place, 0).indent(2)).append("}\n");
    }
    return body.toString();
  }

  /** Calls the kernel, and raises its failure as an error. */
  static String call(WrappedKernel kernel, List<String> passed) {
    String call = kernel.cName() + "(" + String.join(", ", passed) + ");\n";
    return kernel.signature().canFail()
        ? "const int loopless_status = %sif (loopless_status) mexErrMsgIdAndTxt(\"loopless:failed\", \"%%s\", %s(loopless_status));\n"
            .formatted(call, StatusCodes.messageFunction(kernel.cName()))
        : call;
  }

  /** It is static because a large matrix could pass the end of the stack. */
  private void allocate(Member member, String variable) {
    body.append("static " + CellCopies.declare(member, variable, kernel.signature()));
    cells.putAll(CellCopies.places(member, variable, kernel.signature()));
    passed.add(CellCopies.passed(member, variable, kernel.signature()));
  }

  private void read(Member member, String array, String path) {
    if (member instanceof Member.Struct struct) {
      fields(struct)
          .forEach(
              (name, field) ->
                  read(
                      field,
                      "loopless_field(%s, %s, \"%s\")".formatted(array, literal(path), name),
                      path + "." + name));
      return;
    }
    Parameter input = kernel.matrix(member);
    DType dtype = input.dtype();
    String reader = dtype.isFloat() ? "numbers" : dtype.isInteger() ? "integers" : "truths";
    String numbers = "loopless_given" + member.slots().get(0);
    Shape shape = input.shape();
    body.append(
        "const double *%s = loopless_%s(%s, %s, %s, %s);\n"
            .formatted(numbers, reader, array, literal(path), shape.rows(), shape.cols()));
    body.append(CellCopies.toCells(input, cellsOf(member), numbers, DType.F64));
  }

  /** Statements that make a result's array, and assign it to a variable. */
  private String write(Member member, String array, int depth) {
    if (member instanceof Member.Struct struct) {
      String value = "loopless_field" + depth;
      StringBuilder text = new StringBuilder(array + " = mxCreateStructMatrix(1, 1, 0, NULL);\n");
      fields(struct)
          .forEach(
              (name, field) -> {
                String set =
                    "mxSetFieldByNumber(%1$s, 0, mxAddField(%1$s, \"%2$s\"), %3$s);\n"
                        .formatted(array, name, value);
                String block = "mxArray *" + write(field, value, depth + 1) + set;
                text.append("{\n" + block.indent(2) + "}\n");
              });
      return text.toString();
    }
    Parameter output = kernel.matrix(member);
    boolean isSparse = output.storage() == Storage.SPARSE;
    // MATLAB's sparse numbers are doubles, and so are its usual integers.
    DType dtype =
        output.dtype() == DType.BOOL || (output.dtype() == DType.F32 && !isSparse)
            ? output.dtype()
            : DType.F64;
    String type = dtype == DType.BOOL ? "mxLogical" : ScalarSyntax.type(dtype);
    return "%1$s = %2$s;\n%3$s *loopless_entries = (%3$s *)mxGetData(%1$s);\n"
            .formatted(array, created(output, dtype), type)
        + (isSparse
            ? sparse(output, cellsOf(member), array)
            : CellCopies.fromCells(output, cellsOf(member), "loopless_entries", dtype));
  }

  private static String created(Parameter output, DType dtype) {
    String size = output.shape().rows() + ", " + output.shape().cols();
    if (output.storage() == Storage.SPARSE) {
      return (dtype == DType.BOOL
              ? "mxCreateSparseLogicalMatrix(%s, %s)"
              : "mxCreateSparse(%s, %s, mxREAL)")
          .formatted(size, output.size());
    }
    return dtype == DType.BOOL
        ? "mxCreateLogicalMatrix(" + size + ")"
        : "mxCreateNumericMatrix(%s, mx%s_CLASS, mxREAL)"
            .formatted(size, dtype == DType.F32 ? "SINGLE" : "DOUBLE");
  }

  /** A sparse matrix of MATLAB stores no zeros: {@code nnz} and {@code find} rely on that. */
  private static String sparse(Parameter output, String cells, String array) {
    return """
        static const int loopless_starts[] = {%2$s};
        static const int loopless_rows[] = {%3$s};
        mwIndex loopless_count = 0;
        for (int loopless_col = 0; loopless_col < %4$s; loopless_col++) {
          for (int k = loopless_starts[loopless_col]; k < loopless_starts[loopless_col + 1]; k++) {
            if (%5$s[k] == 0) continue;
            mxGetIr(%1$s)[loopless_count] = (mwIndex)loopless_rows[k];
            loopless_entries[loopless_count++] = %6$s%5$s[k];
          }
          mxGetJc(%1$s)[loopless_col + 1] = loopless_count;
        }
        """
        .formatted(
            array,
            listed(output.columnStarts()),
            listed(output.rowIndices()),
            output.shape().cols(),
            cells,
            output.dtype() == DType.BOOL ? "" : "(double)");
  }

  private String cellsOf(Member matrix) {
    return requireNonNull(cells.get(matrix.slots().get(0)));
  }

  /** By names that MATLAB can take: in ASCII, and starting with a letter. */
  private static Map<String, Member> fields(Member.Struct struct) {
    Set<String> taken = new HashSet<>();
    Map<String, Member> fields = new LinkedHashMap<>();
    for (Member field : struct.fields()) {
      fields.put(
          WrapText.fresh(CNames.identifier(field.name()).replaceFirst("^_", "x_"), taken), field);
    }
    return fields;
  }

  private static String listed(int[] numbers) {
    return Arrays.stream(numbers).mapToObj(String::valueOf).collect(joining(", "));
  }

  private static String names(List<Member> members) {
    return members.stream().map(Member::name).collect(joining(", "));
  }
}
