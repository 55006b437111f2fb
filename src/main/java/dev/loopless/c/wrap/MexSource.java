package dev.loopless.c.wrap;

import static dev.loopless.c.print.CStrings.literal;
import static java.util.stream.Collectors.joining;

import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.c.StatusCodes;
import dev.loopless.c.print.ScalarSyntax;
import dev.loopless.matrix.Shape;
import dev.loopless.scalar.DType;
import dev.loopless.source.DiagnosticException;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.List;

/** A gateway from MATLAB and Octave to one kernel. Its variables' names can be no kernel's. */
final class MexSource {
  /** MATLAB's {@code namelengthmax}. */
  private static final int LONGEST_NAME = 63;

  private final StringBuilder body = new StringBuilder();
  private final List<String> passed = new ArrayList<>();

  private MexSource() {}

  static void print(WrapJob job) {
    job.requireFreeNames(Wrapper.MEX, "(mx|mex|mw)[A-Z].*|[np][lr]hs");
    job.forEachKernel(
        kernel -> {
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
                      job.stem, WrapText.runtime("mex.c"), new MexSource().body(kernel).indent(2)));
        });
  }

  private String body(WrappedKernel kernel) {
    Signature signature = kernel.signature();
    List<Parameter> inputs = signature.inputs();
    List<Parameter> outputs = signature.outputs();
    String usage = "[" + names(outputs) + "] = " + kernel.cName() + "_mex(" + names(inputs) + ")";
    body.append("(void)plhs, (void)prhs;\n");
    body.append(
        "loopless_check_counts(nlhs, nrhs, %s, %s, %s);\n"
            .formatted(outputs.size(), inputs.size(), literal(usage)));
    for (int at = 0; at < inputs.size(); at++) {
      read(inputs.get(at), "prhs[" + at + "]", "loopless_in" + at);
    }
    for (int at = 0; at < outputs.size(); at++) {
      allocate(outputs.get(at), "loopless_out" + at);
    }
    String call = kernel.cName() + "(" + String.join(", ", passed) + ");\n";
    body.append(
        signature.canFail()
            ? "const int loopless_status = %sif (loopless_status) mexErrMsgIdAndTxt(\"loopless:failed\", \"%%s\", %s(loopless_status));\n"
                .formatted(call, StatusCodes.messageFunction(kernel.cName()))
            : call);
    for (int at = 0; at < outputs.size(); at++) {
      // There is room for the first result even if none is asked for: it becomes ans.
      body.append(at == 0 ? "{\n" : "if (nlhs > " + at + ") {\n");
      body.append(write(outputs.get(at), "loopless_out" + at, "plhs[" + at + "]").indent(2));
      body.append("}\n");
    }
    return body.toString();
  }

  private void read(Parameter input, String array, String cells) {
    DType dtype = input.dtype();
    String reader = dtype.isFloat() ? "numbers" : dtype.isInteger() ? "integers" : "truths";
    Shape shape = input.shape();
    String numbers = cells + "_given";
    body.append(
        "const double *%s = loopless_%s(%s, %s, %s, %s);\n"
            .formatted(numbers, reader, array, literal(input.name()), shape.rows(), shape.cols()));
    if (input.role() == Role.VALUE) {
      passed.add("(" + ScalarSyntax.type(dtype) + ")*" + numbers);
    } else if (dtype == DType.F64 && CellCopies.inColumnOrder(input)) {
      passed.add(numbers);
    } else {
      allocate(input, cells);
      body.append(CellCopies.toCells(input, cells, numbers, DType.F64));
    }
  }

  private void allocate(Parameter parameter, String cells) {
    body.append(
        "%1$s *%2$s = (%1$s *)mxCalloc(%3$s, sizeof(%1$s));\n"
            .formatted(ScalarSyntax.type(parameter.dtype()), cells, Math.max(1, parameter.size())));
    passed.add(cells);
  }

  private static String write(Parameter output, String cells, String array) {
    DType dtype = output.dtype();
    String size = output.shape().rows() + ", " + output.shape().cols();
    String created =
        dtype == DType.BOOL
            ? "mxCreateLogicalMatrix(" + size + ")"
            : "mxCreateNumericMatrix(%s, mx%s_CLASS, mxREAL)"
                .formatted(size, dtype == DType.F32 ? "SINGLE" : "DOUBLE");
    String type = dtype == DType.BOOL ? "mxLogical" : ScalarSyntax.type(dtype);
    return "%1$s = %2$s;\n%3$s *loopless_entries = (%3$s *)mxGetData(%1$s);\n"
            .formatted(array, created, type)
        + CellCopies.fromCells(output, cells, "loopless_entries", dtype);
  }

  private static String names(List<Parameter> parameters) {
    return parameters.stream().map(Parameter::name).collect(joining(", "));
  }
}
