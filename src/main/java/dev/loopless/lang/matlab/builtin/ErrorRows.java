package dev.loopless.lang.matlab.builtin;

import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.action;
import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.family;
import static dev.loopless.lang.matlab.builtin.MatlabBuiltin.row;
import static dev.loopless.scalar.ScalarOp.NOT;

import dev.loopless.lang.matlab.value.Container;
import dev.loopless.lang.matlab.value.Datum;
import dev.loopless.lang.matlab.value.Dims;
import dev.loopless.lang.matlab.value.Numbers;
import dev.loopless.lang.matlab.value.Opaque;
import dev.loopless.lang.matlab.value.Pointwise;
import java.util.List;

/** Built-ins that raise errors. One that only run time can decide becomes the kernel's status. */
public final class ErrorRows {
  static final String EXCEPTION = "MException";

  static final List<MatlabBuiltin> ROWS =
      MatlabBuiltin.join(
          List.of(
              action(
                  "error(message, more...)",
                  "Fails, with an optional identifier and a format. Numbers of run time show as `…`.",
                  ErrorRows::error),
              action(
                  "assert(condition, message...)",
                  "Fails unless a condition holds.",
                  ErrorRows::check),
              row(
                  "MException(identifier, format, values...)",
                  "An error as an object, with `identifier` and `message`.",
                  call -> exception(Numbers.chars(call.text(0)), Printf.of(call, 1).datum())),
              row(
                  "getReport(exception, options...)",
                  "Text that can only be printed or raised.",
                  call -> Opaque.RUN_TIME_TEXT)),
          family(
              "throw rethrow throwAsCaller",
              name ->
                  action(name + "(exception)", "Fails with an `MException`.", ErrorRows::error)));

  private record Complaint(String identifier, String message) {}

  private ErrorRows() {}

  /** An {@code MException} of two texts. */
  public static Container exception(Datum identifier, Datum message) {
    return new Container(
        new Container.Kind(Container.Sort.OBJECT, EXCEPTION, List.of("identifier", "message")),
        Dims.SCALAR,
        List.of(identifier, message));
  }

  private static void error(BuiltinCall call) {
    if (call.count() > 1 || !call.get(0).dims().isEmpty()) {
      Complaint complaint = complaint(call, 0);
      throw call.in().raise(complaint.identifier, complaint.message);
    }
  }

  private static void check(BuiltinCall call) {
    Complaint complaint =
        call.count() > 1
            ? complaint(call, 1)
            : new Complaint("MATLAB:assertion:failed", "Assertion failed.");
    call.in()
        .raiseIf(
            call.algebra().map(NOT, Pointwise.holds(call.in(), call.get(0))),
            complaint.identifier,
            complaint.message);
  }

  /** From the arguments that start at {@code first}. A message by itself is no format. */
  private static Complaint complaint(BuiltinCall call, int first) {
    Datum head = call.get(first);
    if (head instanceof Container fields
        && fields.dims().isScalar()
        && fields.hasField("message")) {
      return new Complaint(
          fields.hasField("identifier") ? fields.field(0, "identifier").text().orElse("") : "",
          shown(fields.field(0, "message")));
    } else if (head == Opaque.RUN_TIME_TEXT) {
      return new Complaint("", shown(head));
    } else if (call.count() == first + 1) {
      return new Complaint("", call.text(first));
    }
    boolean isIdentified = call.text(first).matches("[A-Za-z][\\w-]*+(:[\\w-]++)++");
    return new Complaint(
        isIdentified ? call.text(first) : "",
        Printf.of(call, isIdentified ? first + 1 : first).text().strip());
  }

  private static String shown(Datum message) {
    return message.text().orElse("an error whose message is made at run time");
  }
}
