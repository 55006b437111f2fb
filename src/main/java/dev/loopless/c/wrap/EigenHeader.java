package dev.loopless.c.wrap;

import dev.loopless.abi.Member;
import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.abi.Storage;
import dev.loopless.c.DocComment;
import dev.loopless.c.StatusCodes;
import dev.loopless.c.name.CScope;
import dev.loopless.c.print.ScalarSyntax;
import dev.loopless.matrix.Shape;
import dev.loopless.source.DiagnosticException;
import java.util.ArrayList;
import java.util.List;

/** Two C++ overloads of a kernel on Eigen's types: one assigns its results, one returns them. */
final class EigenHeader {
  /** The default of {@code EIGEN_STACK_ALLOCATION_LIMIT}, past which a fixed size is an error. */
  private static final int MOST_BYTES = 128 * 1024;

  private final WrappedKernel kernel;
  private final CScope scope;
  private final List<String> arguments = new ArrayList<>();
  private final List<String> passed = new ArrayList<>();
  private final StringBuilder before = new StringBuilder();
  private final StringBuilder after = new StringBuilder();

  /** A result: the caller's place for it, and the variable in which it is made. */
  private record Result(String name, String type, String local) {}

  private final List<Result> results = new ArrayList<>();

  private EigenHeader(WrappedKernel kernel) {
    this.kernel = kernel;
    scope = new CScope(kernel.export().kernel(), kernel.signature());
  }

  static void print(WrapJob job) {
    job.requireFreeNames(Wrapper.EIGEN, "Eigen|std|EIGEN_.*");
    StringBuilder text =
        new StringBuilder(
            """
            #include <Eigen/Core>
            #include <stdexcept>
            #include <tuple>

            #include "%s.h"
            """
                .formatted(job.stem));
    job.forEachKernel(kernel -> text.append(new EigenHeader(kernel).overloads()));
    job.addCode(job.stem + ".hpp", WrapText.guarded(job.stem, text.toString()));
  }

  /** A matrix's type, by columns unless it is asked to be by rows. */
  static String type(WrappedKernel kernel, Wrapper wrapper, Parameter matrix, boolean byRows) {
    Shape shape = matrix.shape();
    if ((long) shape.size() * matrix.dtype().bytes() > MOST_BYTES) {
      throw new DiagnosticException(
          kernel.refusal(wrapper, matrix.name() + " is too large for a fixed-size Eigen type"));
    }
    String scalar = ScalarSyntax.type(matrix.dtype());
    return shape.isScalar()
        ? scalar
        : "Eigen::Matrix<%s, %s, %s%s>"
            .formatted(scalar, shape.rows(), shape.cols(), byRows ? ", Eigen::RowMajor" : "");
  }

  private String overloads() {
    Signature signature = kernel.signature();
    for (Member argument : signature.arguments()) {
      addArgument(argument, scope.members().get(passed.size()));
    }
    for (Member result : signature.results()) {
      if (!result.isUpdate()) {
        addResult(result, scope.members().get(passed.size()));
      }
    }
    String call = "::" + kernel.cName() + "(" + String.join(", ", passed) + ");\n";
    String comment = DocComment.of(signature.documentation());
    return "\n" + comment + assigning(call) + (results.isEmpty() ? "" : "\n" + returning(call));
  }

  private void addArgument(Member member, String name) {
    if (member instanceof Member.Struct struct) {
      arguments.add((scope.isUpdated(name) ? "" : "const ") + struct.type() + " &" + name);
      passed.add("&" + name);
      return;
    }
    Parameter input = kernel.matrix(member);
    String type = type(kernel, Wrapper.EIGEN, input, isByRows(input));
    boolean isScalar = input.shape().isScalar();
    arguments.add(isScalar ? type + " " + name : "const " + type + " &" + name);
    if (isWhole(input)) {
      passed.add(isScalar ? name : name + ".data()");
    } else {
      String cells = scope.fresh(name + "_cells");
      before.append(CellCopies.declare(input, cells));
      before.append(CellCopies.toCells(input, cells, name + ".data()", input.dtype()));
      passed.add(cells);
    }
  }

  private void addResult(Member member, String name) {
    Parameter output = kernel.matrix(member);
    String type =
        member instanceof Member.Struct struct
            ? struct.type()
            : type(kernel, Wrapper.EIGEN, output, isByRows(output));
    String local = scope.fresh(name + "_value");
    results.add(new Result(name, type, local));
    before.append(type + " " + local + ";\n");
    boolean isEigen = member instanceof Member.Array && !output.shape().isScalar();
    String data = isEigen ? local + ".data()" : "&" + local;
    if (!isEigen || isWhole(output)) {
      passed.add(data);
    } else {
      String cells = scope.fresh(name + "_cells");
      before.append(CellCopies.declare(output, cells));
      after.append(CellCopies.fromCells(output, cells, data, output.dtype()));
      passed.add(cells);
    }
  }

  /** It is a template so that a result can go to a block, a map or a matrix of the other order. */
  private String assigning(String call) {
    List<String> types = new ArrayList<>();
    List<String> parameters = new ArrayList<>(arguments);
    StringBuilder assignments = new StringBuilder();
    for (Result result : results) {
      String type = scope.fresh(result.name + "_type");
      types.add("class " + type);
      parameters.add(type + " &&" + result.name);
      assignments.append(result.name + " = " + result.local + ";\n");
    }
    boolean canFail = kernel.signature().canFail();
    return (types.isEmpty() ? "" : "template <" + String.join(", ", types) + ">\n")
        + function(
            canFail ? "int" : "void",
            parameters,
            checked(call, "return %s;") + assignments + (canFail ? "return 0;\n" : ""));
  }

  private String returning(String call) {
    String types = String.join(", ", results.stream().map(Result::type).toList());
    String values = String.join(", ", results.stream().map(Result::local).toList());
    String message = "::" + StatusCodes.messageFunction(kernel.cName()) + "(%s)";
    String text =
        function(
            results.size() == 1 ? types : "std::tuple<" + types + ">",
            arguments,
            checked(call, "throw std::runtime_error(" + message + ");")
                + (results.size() == 1 ? "return %s;\n" : "return std::make_tuple(%s);\n")
                    .formatted(values));
    return kernel.signature().canFail() ? "#ifdef __cpp_exceptions\n" + text + "#endif\n" : text;
  }

  /** All up to the results, given what to do with a status other than 0. */
  private String checked(String call, String failure) {
    if (!kernel.signature().canFail()) {
      return before + call + after;
    }
    String status = scope.fresh("status");
    return "%sconst int %s = %sif (%2$s) %s\n%s"
        .formatted(before, status, call, failure.formatted(status), after);
  }

  private String function(String type, List<String> parameters, String body) {
    return "inline %s %s(%s) {\n%s}\n"
        .formatted(type, kernel.cName(), String.join(", ", parameters), body.indent(2));
  }

  private static boolean isByRows(Parameter matrix) {
    return matrix.storage() == Storage.ROWS && !CellCopies.inColumnOrder(matrix);
  }

  private static boolean isWhole(Parameter matrix) {
    return matrix.storage() == Storage.ROWS || CellCopies.inColumnOrder(matrix);
  }
}
