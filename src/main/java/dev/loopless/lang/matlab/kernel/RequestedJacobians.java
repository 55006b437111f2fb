package dev.loopless.lang.matlab.kernel;

import dev.loopless.front.math.Jacobians;
import dev.loopless.front.value.Algebra;
import dev.loopless.front.value.Cell;
import dev.loopless.front.value.Matrix;
import dev.loopless.lang.matlab.elaborate.Interpretation;
import dev.loopless.lang.matlab.syntax.Expression;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.MatlabContext;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.scalar.DType;
import dev.loopless.source.DiagnosticException;
import dev.loopless.source.Span;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The outputs that {@code --jacobian} adds. */
final class RequestedJacobians {
  private record Request(Places places, Expression output, Expression input) {}

  private final MatlabContext in;
  private final List<Request> requests = new ArrayList<>();

  /** The paths of the arrays to differentiate by. */
  private final Set<String> varied = new HashSet<>();

  RequestedJacobians(
      MatlabProgram program, MatlabContext in, Interpretation run, List<Placed> examples) {
    this.in = in;
    for (String flag : program.call().jacobians()) {
      Places places = new Places(program.names(), in, run, "--jacobian", flag);
      for (Expression pair : places.written()) {
        if (!(pair instanceof Expression.Range range) || range.step() != null) {
          throw new DiagnosticException(
              pair.span(),
              "--jacobian takes an output and an input with a colon between them, as in y:x");
        }
        requests.add(new Request(places, range.from(), range.to()));
        places
            .find(range.to(), examples, "arguments")
            .forEach(found -> varied.add(found.whole().path()));
      }
    }
  }

  /** An input as the function must be given it. */
  Matrix marked(String path, Matrix input) {
    return varied.contains(path) && input.dtype().isFloat()
        ? in.algebra.variable(path, input)
        : input;
  }

  /** Each has a row for each element of its output, and a column for each of its input. */
  List<Placed> of(List<Placed> outputs, List<Placed> arguments, Span function) {
    Algebra algebra = in.algebra;
    List<Placed> jacobians = new ArrayList<>();
    for (Request request : requests) {
      List<Placed> sofar = Stream.concat(outputs.stream(), jacobians.stream()).toList();
      Matrix f = column(request.places, request.output, sofar, "outputs");
      Matrix x = column(request.places, request.input, arguments, "arguments");
      Span written = request.input.span();
      if (x.hasCell(cell -> !(cell instanceof Cell.Entry))) {
        throw new DiagnosticException(written, "cannot differentiate by what is fixed");
      }
      algebra.at(function);
      Matrix jacobian = Jacobians.of(algebra, f, x, written);
      in.flow.slopes.note(algebra.expr(jacobian));
      String name =
          "d" + PortList.word(request.output.span().text()) + "_d" + PortList.word(written.text());
      jacobians.add(
          new Placed(
              name,
              Numbers.of(
                  jacobian,
                  algebra.floatType() == DType.F32 ? NumberClass.SINGLE : NumberClass.DOUBLE)));
    }
    return jacobians;
  }

  /** The elements at a place. */
  private Matrix column(Places places, Expression place, List<Placed> roots, String what) {
    Algebra algebra = in.algebra;
    List<Cell> cells = new ArrayList<>();
    for (Places.Found found : places.find(place, roots, what)) {
      Datum value = found.whole().value();
      if (!(value instanceof Numbers numbers) || !numbers.type().isFloat()) {
        throw algebra
            .at(place.span())
            .error(
                "a derivative needs doubles or singles, but "
                    + found.whole().path()
                    + " is "
                    + value.describe());
      }
      found.elements().forEach(at -> cells.add(numbers.data().cell(at)));
    }
    algebra.at(place.span());
    if (cells.isEmpty()) {
      throw algebra.error("this has no elements");
    }
    return algebra.table(algebra.shape(cells.size(), 1), algebra.floatType(), cells::get);
  }
}
