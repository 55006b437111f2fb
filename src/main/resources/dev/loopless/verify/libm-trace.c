/* Calls into libm and prints a line: the operation, the dtype, and the bits of the two operands and
 * the result, each as a double. In a file of its own, no call can be folded to another value. */
#include <stdio.h>
#include <string.h>

static double print(const char *op, const char *dtype, double a, double b, double result) {
  const double numbers[3] = {a, b, result};
  unsigned long long bits[3];
  memcpy(bits, numbers, sizeof bits);
  printf("%s %s %llx %llx %llx\n", op, dtype, bits[0], bits[1], bits[2]);
  return result;
}

double LOOPLESS_trace1(const char *op, double (*function)(double), double a) {
  return print(op, "F64", a, 0, function(a));
}

double LOOPLESS_trace2(const char *op, double (*function)(double, double), double a, double b) {
  return print(op, "F64", a, b, function(a, b));
}

float LOOPLESS_trace1f(const char *op, float (*function)(float), float a) {
  return (float)print(op, "F32", (double)a, 0, (double)function(a));
}

float LOOPLESS_trace2f(const char *op, float (*function)(float, float), float a, float b) {
  return (float)print(op, "F32", (double)a, (double)b, (double)function(a, b));
}
