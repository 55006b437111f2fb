package dev.loopless.c.print;

import dev.loopless.c.name.Libm;
import dev.loopless.scalar.DType;
import dev.loopless.scalar.FloatText;
import dev.loopless.scalar.LookupTable;
import dev.loopless.scalar.ScalarOp;
import java.util.List;
import java.util.Objects;

/**
 * Scalar operations in ISO C. Operands are unary expressions without side effects. Where UIR has a
 * run-time error, C gets some harmless value instead.
 */
public final class ScalarSyntax {
  /** The library of 32-bit Arm would do this through doubles, which a Cortex-M4 only emulates. */
  private static final String IN_HALVES_ON_ARM =
      """
      #ifdef __arm__
      if (fabsf(a) < 9223372036854775808.0f) {
        const uint32_t high = (uint32_t)(fabsf(a) / 4294967296.0f);
        const int64_t size = ((int64_t)high << 32) + (uint32_t)(fabsf(a) - (float)high * 4294967296.0f);
        return a < 0 ? -size : size;
      }
      return INT64_MIN;
      #else
      """;

  private final Helpers helpers;

  ScalarSyntax(Helpers helpers) {
    this.helpers = helpers;
  }

  public static String type(DType dtype) {
    return switch (dtype) {
      case BOOL -> "bool";
      case I32 -> "int32_t";
      case I64 -> "int64_t";
      case F32 -> "float";
      case F64 -> "double";
    };
  }

  static String literal(DType dtype, long value) {
    if (dtype == DType.BOOL) {
      return value != 0 ? "true" : "false";
    }
    if (dtype.isInteger()) {
      return value == -1L << (dtype.bits() - 1)
          ? "INT" + dtype.bits() + "_MIN"
          : dtype == DType.I64 ? "INT64_C(" + value + ")" : Long.toString(value);
    }
    double number = dtype.decode(value);
    if (Double.isFinite(number)) {
      return FloatText.shortest(number, dtype) + (dtype == DType.F32 ? "f" : "");
    }
    String macro = Double.isNaN(number) ? "NAN" : number > 0 ? "INFINITY" : "-INFINITY";
    return dtype == DType.F32 ? macro : "(double)" + macro;
  }

  static String negated(String operand) {
    return operand.startsWith("-") ? "-(" + operand + ")" : "-" + operand;
  }

  public static String call(String function, List<String> arguments) {
    return function + "(" + String.join(", ", arguments) + ")";
  }

  /** The operator that C has for an operation, on scalars and on GNU vectors alike. */
  static String infix(ScalarOp op, String a, String b) {
    String operator =
        switch (op) {
          case ADD -> " + ";
          case SUB -> " - ";
          case MUL -> " * ";
          case FDIV -> " / ";
          case AND -> " & ";
          case OR -> " | ";
          case XOR -> " ^ ";
          case CMPLT -> " < ";
          case CMPLE -> " <= ";
          case CMPEQ -> " == ";
          default -> throw new IllegalArgumentException(op + " has no operator");
        };
    return a + operator + b;
  }

  String apply(ScalarOp op, DType dtype, List<String> operands) {
    String a = operands.get(0);
    String b = operands.get(operands.size() - 1);
    return switch (op) {
      case WHERE -> a + " ? " + operands.get(1) + " : " + b;
      case NOT -> (dtype == DType.BOOL ? "!" : "~") + a;
      case AND, OR, XOR -> infix(op, a, b);
      // Compilers warn about an integer that is compared with itself.
      case CMPLT, CMPLE, CMPEQ ->
          a.equals(b) && !dtype.isFloat()
              ? "((void)" + a + ", " + (op != ScalarOp.CMPLT) + ")"
              : infix(op, a, b);
      default -> dtype.isFloat() ? onFloats(op, dtype, operands) : onIntegers(op, dtype, operands);
    };
  }

  String cast(DType from, DType to, String operand) {
    if (to == DType.BOOL && from != DType.BOOL) {
      return operand + " != " + literal(from, 0);
    }
    if (from.isFloat() && to.isInteger()) {
      // -2147483648.5 fails the test, but the INT32_MIN that it then gets is its truncation.
      String bound = literal(from, from.encode(Math.scalb(1.0, to.bits() - 1)));
      String body =
          "return a >= -%s && a < %s ? (%s)a : INT%s_MIN;"
              .formatted(bound, bound, type(to), to.bits());
      String name = "ll_to" + to + "_" + from;
      body = from == DType.F32 && to == DType.I64 ? IN_HALVES_ON_ARM + body + "\n#endif" : body;
      return call(helpers.function(type(to), name, type(from) + " a", body), List.of(operand));
    }
    return "(" + type(to) + ")" + operand;
  }

  String bitcast(DType from, DType to, String operand) {
    String body =
        "union { " + type(from) + " from; " + type(to) + " to; } bits = {a};\nreturn bits.to;";
    String name = "ll_as" + to + "_" + from;
    return call(helpers.function(type(to), name, type(from) + " a", body), List.of(operand));
  }

  String choiceInHelper(DType dtype, List<String> operands) {
    String parameters = "bool c, %1$s a, %1$s b".formatted(type(dtype));
    return call(
        helpers.function(type(dtype), "ll_where_" + dtype, parameters, "return c ? a : b;"),
        operands);
  }

  /** Compilers drop the clamp where they can follow the index themselves. */
  String lookup(LookupTable table, String index) {
    String body = "return a < 0 ? 0 : a > b ? b : a;";
    return helpers.table(table)
        + "["
        + helper("clamp", DType.I64, body, List.of(index, Integer.toString(table.size() - 1)))
        + "]";
  }

  /** An offset or a lane that is within {@code 0…most} even after a run-time error. */
  String bounded(String index, int most) {
    String body = "return a >= 0 && a <= b ? a : 0;";
    return helper("bound", DType.I32, body, List.of(index, Integer.toString(most)));
  }

  private String onFloats(ScalarOp op, DType dtype, List<String> operands) {
    String a = operands.get(0);
    return switch (op) {
      case ADD, SUB, MUL, FDIV -> infix(op, a, operands.get(1));
      case NEG -> negated(a);
      case RECIP -> (dtype == DType.F32 ? "1.0f / " : "1.0 / ") + a;
      case MAX ->
          helper(
              "max",
              dtype,
              "return a > b ? a : b > a ? b : a != b ? a + b : signbit(a) ? b : a;",
              operands);
      case MIN ->
          helper(
              "min",
              dtype,
              "return a < b ? a : b < a ? b : a != b ? a + b : signbit(a) ? a : b;",
              operands);
      default ->
          call(
              Objects.requireNonNull(Libm.function(op)) + (dtype == DType.F32 ? "f" : ""),
              operands);
    };
  }

  /** Unsigned arithmetic wraps, where signed overflow would be undefined. */
  private String onIntegers(ScalarOp op, DType dtype, List<String> operands) {
    String signed = "(" + type(dtype) + ")";
    String unsigned = "(u" + type(dtype) + ")";
    String minusA = signed + "(0u - " + unsigned + "a)";
    String count = "(b & " + (dtype.bits() - 1) + ")";
    String result =
        switch (op) {
          case ADD, SUB, MUL -> signed + "(" + infix(op, unsigned + "a", unsigned + "b") + ")";
          case NEG -> minusA;
          case ABS -> "a < 0 ? " + minusA + " : a";
          case MAX -> "a > b ? a : b";
          case MIN -> "a < b ? a : b";
          case DIV, QUOT -> "b == 0 ? 0 : b == -1 ? " + minusA + " : a / b";
          case MOD, REM -> "b == 0 || b == -1 ? 0 : a % b";
          case SHL -> signed + "(" + unsigned + "a << " + count + ")";
          case SHR -> "a < 0 ? ~(~a >> " + count + ") : a >> " + count;
          default -> throw new IllegalArgumentException(op + " of " + dtype);
        };
    return helper(op.toString(), dtype, "return " + result + ";", operands);
  }

  private String helper(String job, DType dtype, String body, List<String> operands) {
    String type = type(dtype);
    String parameters = type + " a" + (operands.size() == 2 ? ", " + type + " b" : "");
    return call(helpers.function(type, "ll_" + job + "_" + dtype, parameters, body), operands);
  }
}
