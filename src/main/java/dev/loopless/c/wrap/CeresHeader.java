package dev.loopless.c.wrap;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.loopless.abi.Member;
import dev.loopless.abi.Parameter;
import dev.loopless.abi.Signature;
import dev.loopless.c.DocComment;
import dev.loopless.c.Export;
import dev.loopless.c.name.CScope;
import dev.loopless.c.wrap.ResidualBlocks.Place;
import dev.loopless.matrix.Kernel;
import dev.loopless.scalar.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/**
 * A kernel as a cost function of Ceres. The arguments with a Jacobian are its parameter blocks, and
 * its constructor takes the others.
 */
final class CeresHeader {
  private final WrappedKernel kernel;
  private final Signature signature;
  private final NavigableMap<Integer, Place[]> blocks;
  private final List<String> constants = new ArrayList<>();
  private final StringBuilder members = new StringBuilder();
  private final StringBuilder constructor = new StringBuilder();
  private final StringBuilder evaluation = new StringBuilder();
  private final List<String> passed = new ArrayList<>();

  /** The cells of each output of the latest call. */
  private final List<String> outputs = new ArrayList<>();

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
    Kernel.Port first = source.outputs().get(0);
    Kernel.Port whole =
        new Kernel.Port(first.name(), first.span(), first.value(), first.structure(), false);
    Kernel alone = job.variants.simplified(source.withOutputs(List.of(whole)));
    Export residual = job.variants.lowered(alone, "loopless_residual_", job.layout);
    job.addFunction(residual);

    List<String> names = new CScope(kernel.export().kernel(), signature).members();
    signature.arguments().forEach(each -> addArgument(each, names.get(passed.size())));
    List<Parameter> varied = blocks.keySet().stream().map(signature.parameters()::get).toList();
    String sizes =
        signature.outputs().get(0).shape().size()
            + varied.stream().map(block -> ", " + block.shape().size()).collect(joining());
    evaluation.append(
        "if (!jacobians) {\n" + (call(residual, "alone") + "return true;").indent(2) + "}\n");
    evaluation.append(call(kernel.export(), "out"));
    addJacobians();
    String about =
        varied.stream()
            .map(Parameter::name)
            .collect(joining(", ", "The parameter blocks are ", "."));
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

  /** Each matrix of a struct is a block by itself, and the constructor gives those that are not. */
  private void addArgument(Member argument, String name) {
    List<Integer> varied = argument.slots().stream().filter(blocks::containsKey).toList();
    String member = "loopless_member" + passed.size();
    String local = "loopless_in" + passed.size();
    boolean hasConstants = varied.size() < argument.slots().size();
    if (hasConstants) {
      addConstant(argument, name.equals(CellCopies.COUNTER) ? "loopless_" + name : name, member);
    }
    if (!varied.isEmpty()) {
      evaluation.append(CellCopies.declare(argument, local, signature));
      evaluation.append(hasConstants ? local + " = " + member + ";\n" : "");
      Map<Integer, String> cells = CellCopies.places(argument, local, signature);
      for (int slot : varied) {
        String given = "parameters[" + blocks.headMap(slot, false).size() + "]";
        Parameter block = signature.parameters().get(slot);
        evaluation.append(
            CellCopies.toCells(block, requireNonNull(cells.get(slot)), given, DType.F64));
      }
    }
    passed.add(CellCopies.passed(argument, varied.isEmpty() ? member : local, signature));
  }

  private void addConstant(Member argument, String name, String member) {
    members.append(CellCopies.declare(argument, member, signature));
    if (argument instanceof Member.Struct struct) {
      constants.add("const " + struct.type() + " &" + name);
      constructor.append(member + " = " + name + ";\n");
      return;
    }
    Parameter input = kernel.matrix(argument);
    String type = EigenHeader.type(kernel, Wrapper.CERES, input, false);
    boolean isScalar = input.shape().isScalar();
    constants.add(isScalar ? type + " " + name : "const " + type + " &" + name);
    String given = isScalar ? CellCopies.asArray(name) : name + ".data()";
    constructor.append(CellCopies.toCells(input, member, given, input.dtype()));
  }

  /** Calls a function whose first output is the residual, and hands that on. */
  private String call(Export function, String variables) {
    Signature own = function.signature();
    StringBuilder text = new StringBuilder();
    List<String> all = new ArrayList<>(passed);
    outputs.clear();
    for (Member result : own.results()) {
      String variable = "loopless_" + variables + (all.size() - passed.size());
      text.append(CellCopies.declare(result, variable, own));
      all.add(CellCopies.passed(result, variable, own));
      outputs.addAll(CellCopies.places(result, variable, own).values());
    }
    String call = "::" + function.kernel().name() + "(" + String.join(", ", all) + ")";
    text.append(own.canFail() ? "if (" + call + ") return false;\n" : call + ";\n");
    return text
        + CellCopies.fromCells(own.outputs().get(0), outputs.get(0), "residuals", DType.F64);
  }

  /** Ceres passes null for a block that it holds constant. */
  private void addJacobians() {
    int number = 0;
    for (Place[] block : blocks.values()) {
      evaluation.append("if (double *J = jacobians[" + number++ + "]) {\n");
      for (int at = 0; at < block.length; at++) {
        int output = block[at].output();
        Parameter jacobian = signature.outputs().get(output);
        String slope =
            CellCopies.entry(jacobian, outputs.get(output), block[at].entry(), DType.F64);
        evaluation.append("  J[" + at + "] = " + slope + ";\n");
      }
      evaluation.append("}\n");
    }
  }
}
