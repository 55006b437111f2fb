/* Included before the generated C. Macros that send each elementary function through one of these
 * are appended to it. */
#include <math.h>

double LOOPLESS_trace1(const char *op, double (*function)(double), double a);
double LOOPLESS_trace2(const char *op, double (*function)(double, double), double a, double b);
float LOOPLESS_trace1f(const char *op, float (*function)(float), float a);
float LOOPLESS_trace2f(const char *op, float (*function)(float, float), float a, float b);

