/* Starts the filter from a wrong guess, and fails unless it finds the pendulum. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>

#include "filter.h"
#include "simulator.h"

/* Uniform within 1.7 cm, which is a standard deviation of 1 cm. The same on every machine. */
static double noise(void) {
  static uint32_t seed = 1;
  seed = seed * 1664525u + 1013904223u;
  return 0.034 * (seed / 4294967296.0 - 0.5);
}

int main(void) {
  double truth[2] = {1.0, 0.0};
  double x[2] = {0.5, 1.0};
  double P[4] = {1, 0, 0, 4};
  for (int step = 0; step < 500; step++) {
    double z[2];
    simulate(truth, 0.01, truth, z);
    z[0] += noise();
    z[1] += noise();
    track(x, P, z, 0.01, x, P); /* An output may be the same array as an input. */
  }
  printf("angle %.3f (truly %.3f), rate %.3f (truly %.3f)\n", x[0], truth[0], x[1], truth[1]);
  return fabs(x[0] - truth[0]) < 0.02 && fabs(x[1] - truth[1]) < 0.1 ? 0 : 1;
}
