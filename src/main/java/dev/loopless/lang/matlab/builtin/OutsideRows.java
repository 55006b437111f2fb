package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.action;
import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.family;
import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;

import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.FunctionHandle;
import dev.loopless.lang.matlab.value.NumberClass;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import java.util.List;
import java.util.Map;

/** Built-ins that speak to something outside the kernel: the screen, MATLAB Coder, or the world. */
final class OutsideRows {
  static final List<MatlabBuiltin> PRINTING =
      MatlabBuiltin.join(
          family(
              "disp display printf puts format clc beep more diary drawnow",
              name ->
                  action(
                      name + "(arguments...)",
                      "Ignored, with a note.",
                      call -> call.in().notePrinting())),
          List.of(
              action(
                  "fprintf(format, values...)",
                  "Ignored, with a note. Writing to a file is refused.",
                  OutsideRows::fprintf),
              new MatlabBuiltin(
                  "state = warning(arguments...)",
                  "Ignored, with a note. The state can only be given back to it.",
                  OutsideRows::warning)),
          family(
              "tic toc",
              name ->
                  new MatlabBuiltin(
                      "t = " + name + "(start?)",
                      "A reading of the clock, which can only be printed.",
                      call -> call.outputs() == 0 ? List.of() : List.of(Opaque.CLOCK))));

  static final List<MatlabBuiltin> CODER =
      MatlabBuiltin.join(
          List.of(
              new MatlabBuiltin(
                  "[outputs...] = coder.const(value, arguments...)",
                  "The value, or what a handle gives for the arguments.",
                  call ->
                      call.get(0) instanceof FunctionHandle
                          ? call.caller()
                              .call(call.get(0), call.from(1), Math.max(1, call.outputs()))
                          : List.of(call.get(0))),
              row(
                  "coder.target(name?)",
                  "False for every name, so also for `'MATLAB'`. Without a name, `'rtw'`.",
                  call -> call.count() == 0 ? Numbers.chars("rtw") : Numbers.truth(false)),
              new MatlabBuiltin(
                  "range = coder.unroll(range?, flag?)",
                  "A hint. It gives back a range that it is given.",
                  call -> call.outputs() == 0 ? List.of() : call.arguments())),
          family(
              "coder.nullcopy coder.ignoreConst coder.ignoreSize",
              name -> row(name + "(value)", "The value.", call -> call.get(0))),
          family(
              "coder.inline coder.varsize coder.extrinsic coder.cstructname coder.columnMajor coder.allowpcode coder.noImplicitExpansionInFunction coder.gpu.kernelfun",
              name ->
                  action(
                      name + "(arguments...)",
                      "A hint that changes no result, and is ignored.",
                      call -> {})));

  static final List<MatlabBuiltin> REFUSED =
      MatlabBuiltin.join(
          refused(
              "figure plot plot3 subplot hold grid axis axes xlabel ylabel zlabel title sgtitle legend xlim ylim zlim line patch fill fill3 surf surface mesh contour quiver quiver3"
                  + " scatter scatter3 stairs stem bar histogram semilogx semilogy loglog text view colorbar colormap imagesc imshow rectangle gca gcf clf cla close ishold ishandle ishghandle findobj waitbar saveas",
              "generated code cannot draw",
              "return the numbers and draw them in the caller, or fix the flag that turns drawing on"),
          refused(
              "load save fopen fclose fread fwrite fgetl fgets fscanf textscan csvread csvwrite dlmread dlmwrite readmatrix writematrix readtable writetable xlsread importdata imread imwrite"
                  + " dir cd pwd mkdir isfile isfolder fullfile fileparts which system getenv coder.load",
              "generated code has no files",
              "pass the data as an argument, with --fixed if it never changes"),
          refused(
              "addpath rmpath genpath",
              "the search path is fixed at compile time",
              "name the folder with --path"),
          refused(
              "rand randn randi randperm rng mvnrnd normrnd unifrnd",
              "generated code has no random numbers",
              "pass the noise as an argument"),
          refused(
              "eval evalc evalin assignin inputname run",
              "names are resolved before the program runs",
              "use a function handle, feval or a dynamic field such as s.(name)"),
          refused(
              "input keyboard pause menu uigetfile",
              "generated code cannot wait for a user",
              "pass the answer as an argument"),
          refused(
              "sym syms vpa subs simplify str2sym matlabFunction jacobian",
              "there is no symbolic algebra",
              "compute with numbers, and ask for derivatives with --jacobian"),
          refused(
              "clock now date cputime etime datetime datestr timeit",
              "generated code has no clock",
              "pass the time as an argument"),
          refused(
              "roots fft ifft fft2 ifft2 schur",
              "its results may be complex",
              "compute what is needed of them in real numbers, or pass that as an argument"),
          refused(
              "fzero fminsearch fminbnd ode45 ode23 ode113 ode15s integral quad quadgk optimset odeset",
              "MATLAB's own solvers are not built in",
              "write the iteration as a loop"),
          refused(
              "table timetable array2table categorical",
              "tables are not supported",
              "use a struct of arrays"),
          refused(
              "coder.ceval coder.cinclude coder.opaque coder.ref coder.rref coder.wref",
              "generated code calls no other C",
              "call that C outside the kernel, and pass its result as an argument"));

  private OutsideRows() {}

  private static List<MatlabBuiltin> refused(String names, String reason, String cure) {
    MatlabBuiltin.Body refusal =
        call -> {
          throw call.algebra().error(call.name() + " cannot be compiled: " + reason, cure);
        };
    String meaning = "Refused, since " + reason + ". Instead, " + cure + ".";
    return family(
        names,
        name -> new MatlabBuiltin("[outputs...] = " + name + "(arguments...)", meaning, refusal));
  }

  private static void fprintf(BuiltinCall call) {
    if (call.count() > 1
        && call.get(0) instanceof Numbers file
        && file.type() != NumberClass.CHAR
        && call.scalar(0) != 1
        && call.scalar(0) != 2) {
      throw call.algebra()
          .error(
              "fprintf to a file cannot be compiled: generated code has no files",
              "return the numbers and write them in the caller");
    }
    call.in().notePrinting();
  }

  private static List<Datum> warning(BuiltinCall call) {
    if (call.count() > 1 && call.get(0).text().filter("error"::equals).isPresent()) {
      throw call.unknownOption(0);
    }
    call.in().notePrinting();
    return call.outputs() == 0
        ? List.of()
        : List.of(Container.struct(Map.of("state", Opaque.RUN_TIME_TEXT)));
  }
}
