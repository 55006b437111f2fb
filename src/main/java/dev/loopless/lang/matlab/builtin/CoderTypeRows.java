package dev.loopless.lang.matlab.builtin;

import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Grid;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;

/** The types of MATLAB Coder, for example arguments. Each is an object around an example. */
public final class CoderTypeRows {
  public static final String CONSTANT = "coder.Constant";
  private static final String TYPE = "coder.Type";
  public static final Set<String> CLASSES = Set.of(CONSTANT, TYPE);

  static final List<MatlabBuiltin> ROWS =
      List.of(
          MatlabBuiltin.row(
              "coder.Constant(v)",
              "In `--args`, a value that is fixed at compile time.",
              call -> around(CONSTANT, call.get(0))),
          MatlabBuiltin.row(
              "coder.typeof(v, size?, varies?)",
              "In `--args`, an argument of the class of `v`, with its size or another. No size may vary.",
              CoderTypeRows::typeOf));

  private CoderTypeRows() {}

  private static Datum typeOf(BuiltinCall call) {
    if (call.count() == 1) {
      return around(TYPE, call.get(0));
    }
    double[] extents = call.doubles(1);
    boolean varies =
        call.count() == 3 && DoubleStream.of(call.doubles(2)).anyMatch(flag -> flag != 0);
    if (varies || !DoubleStream.of(extents).allMatch(extent -> extent >= 0 && extent % 1 == 0)) {
      throw call.algebra()
          .error(
              "each size of an argument must be one whole number",
              "compile once for each size, with a --prefix");
    }
    Grid example = call.grid(0);
    Dims dims = Dims.of(DoubleStream.of(extents).mapToInt(extent -> (int) extent).toArray());
    return around(
        TYPE, example.rearranged(call.in(), dims, at -> example.dims().isEmpty() ? -1 : 0));
  }

  private static Datum around(String className, Datum example) {
    return new Container(
        new Container.Kind(Container.Sort.OBJECT, className, List.of("Value")),
        Dims.SCALAR,
        List.of(example));
  }
}
