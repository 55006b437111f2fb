package dev.loopless.c.wrap;

import static java.util.stream.Collectors.joining;

import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.c.DocComment;
import dev.loopless.c.Export;
import dev.loopless.c.name.CScope;
import dev.loopless.c.wrap.ResidualBlocks.Place;
import dev.loopless.matrix.Kernel;
import dev.loopless.scalar.DType;
import dev.loopless.uir.UirFunction.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;

/**
 * A kernel as a cost function of Ceres. The arguments with a Jacobian are its parameter blocks, and
 * its constructor takes the others.
 */
final class CeresHeader {
  private final WrappedKernel kernel;
  private final Signature signature;
  private final SortedMap<Integer, Place[]> blocks;
  private final List<String> constants = new ArrayList<>();
  private final StringBuilder members = new StringBuilder();
  private final StringBuilder constructor = new StringBuilder();
  private final StringBuilder evaluation = new StringBuilder();
  private final List<String> passed = new ArrayList<>();

  private CeresHeader(WrappedKernel kernel) {
    this.kernel = kernel;
    signature = kernel.signature();
    blocks = ResidualBlocks.of(kernel);
  }

  static void print(WrapJob job) {
    job.requireFreeNames(
        Wrapper.CERES, "Eigen|std|ceres|google|EIGEN_.*|" + job.anyName() + "_cost");
    StringBuilder text =
        new StringBuilder(
            """
            #include <Eigen/Core>
            #include <ceres/sized_cost_function.h>

            #include "%s.h"
            """
                .formatted(job.stem));
    job.forEachKernel(kernel -> text.append(new CeresHeader(kernel).costFunction(job)));
    job.addCode(job.stem + "_ceres.hpp", WrapText.guarded(job.stem, text.toString()));
  }

  private String costFunction(WrapJob job) {
    // Ceres tries each step without Jacobians, so that gets a function of its own.
    Kernel source = kernel.source();
    Kernel alone = job.variants.simplified(source.withOutputs(source.outputs().subList(0, 1)));
    Export residual = job.variants.lowered(alone, "loopless_residual_", job.layout);
    job.addFunction(residual);

    List<String> names = new CScope(kernel.export().kernel()).parameters();
    StringBuilder sizes = new StringBuilder().append(signature.outputs().get(0).shape().size());
    List<String> blockNames = new ArrayList<>();
    for (int at = 0; at < signature.inputs().size(); at++) {
      Parameter input = signature.inputs().get(at);
      if (blocks.containsKey(at)) {
        addBlock(input, "parameters[" + blockNames.size() + "]", "in" + at);
        sizes.append(", ").append(input.shape().size());
        blockNames.add(input.name());
      } else {
        addConstant(input, names.get(at), "loopless_" + names.get(at));
      }
    }
    evaluation.append("if (!jacobians) {\n" + (call(residual) + "return true;").indent(2) + "}\n");
    evaluation.append(call(kernel.export()));
    addJacobians();
    String about = "The parameter blocks are " + String.join(", ", blockNames) + ".";
    return """

        %sclass %s_cost : public ceres::SizedCostFunction<%s> {
         public:
          explicit %2$s_cost(%s) {
        %s  }

          bool Evaluate(double const *const *parameters, double *residuals, double **jacobians) const override {
        %s    return true;
          }
        %s};
        """
        .formatted(
            DocComment.of(signature.documentation().strip() + "\n\n" + about),
            kernel.cName(),
            sizes,
            String.join(", ", constants),
            constructor.toString().indent(4),
            evaluation.toString().indent(4),
            members.isEmpty() ? "" : "\n private:\n" + members.toString().indent(2));
  }

  private void addBlock(Parameter input, String given, String cells) {
    boolean asGiven = input.dtype() == DType.F64 && CellCopies.inColumnOrder(input);
    if (!asGiven) {
      evaluation.append(CellCopies.declare(input, cells));
      evaluation.append(CellCopies.toCells(input, cells, given, DType.F64));
    }
    pass(input, asGiven ? given : cells);
  }

  private void addConstant(Parameter input, String wish, String member) {
    String name = wish.equals(CellCopies.COUNTER) ? "loopless_given_" + wish : wish;
    String type = EigenHeader.type(kernel, Wrapper.CERES, input, false);
    boolean isScalar = input.shape().isScalar();
    constants.add(isScalar ? type + " " + name : "const " + type + " &" + name);
    members.append(CellCopies.declare(input, member));
    String given = isScalar ? "(&" + name + ")" : name + ".data()";
    constructor.append(CellCopies.toCells(input, "this->" + member, given, input.dtype()));
    pass(input, member);
  }

  private void pass(Parameter input, String cells) {
    passed.add(input.role() == Role.VALUE ? cells + "[0]" : cells);
  }

  /** Calls a function whose first result is the residual, and hands that on. */
  private String call(Export function) {
    List<Parameter> outputs = function.signature().outputs();
    StringBuilder text = new StringBuilder();
    List<String> all = new ArrayList<>(passed);
    String suffix = outputs.size() == 1 ? "alone" : "";
    for (int at = 0; at < outputs.size(); at++) {
      text.append(CellCopies.declare(outputs.get(at), "out" + at + suffix));
      all.add("out" + at + suffix);
    }
    String call = "::" + function.kernel().name() + all.stream().collect(joining(", ", "(", ")"));
    text.append(
        function.signature().canFail() ? "if (" + call + ") return false;\n" : call + ";\n");
    return text + CellCopies.fromCells(outputs.get(0), "out0" + suffix, "residuals", DType.F64);
  }

  /** Ceres passes null for a block that it holds constant. */
  private void addJacobians() {
    int number = 0;
    for (Place[] block : blocks.values()) {
      evaluation.append("if (double *J = jacobians[" + number++ + "]) {\n");
      for (int at = 0; at < block.length; at++) {
        int output = block[at].output();
        Parameter jacobian = signature.outputs().get(output);
        String slope = CellCopies.entry(jacobian, "out" + output, block[at].entry(), DType.F64);
        evaluation.append("  J[" + at + "] = " + slope + ";\n");
      }
      evaluation.append("}\n");
    }
  }
}
