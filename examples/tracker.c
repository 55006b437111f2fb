/* Tracks a wandering target with the filter in kalman.mx. `make demo` builds and runs it. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>

#include "kalman.h"

/* A linear congruential generator, so that every C library gives the same run. */
static double uniform(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return (double)(state >> 11) * 0x1p-53;
}

/* Twelve uniform numbers have variance 1, and their sum is nearly normal. */
static double normal(double variance) {
  double sum = -6;
  for (int i = 0; i < 12; i++) sum += uniform();
  return sqrt(variance) * sum;
}

int main(void) {
  const int steps = 1000;
  const double dt = 0.1, acceleration_variance = 0.25, sensor_variance = 4;
  double position[2] = {0, 0}, velocity[2] = {3, 1};
  double x[4] = {0}, P[16] = {[0] = 100, [5] = 100, [10] = 100, [15] = 100};
  double before = 0, after = 0;

  for (int step = 0; step < steps; step++) {
    double z[2];
    for (int i = 0; i < 2; i++) {
      double acceleration = normal(acceleration_variance);
      position[i] += dt * velocity[i] + dt * dt / 2 * acceleration;
      velocity[i] += dt * acceleration;
      z[i] = position[i] + normal(sensor_variance);
    }
    kalman(x, P, z, dt, acceleration_variance, sensor_variance, x, P); /* in place */
    for (int i = 0; i < 2; i++) {
      before += pow(z[i] - position[i], 2);
      after += pow(x[i] - position[i], 2);
    }
  }

  printf("position error over %d steps (root mean square)\n", steps);
  printf("  before filtering: %.2f m\n", sqrt(before / steps));
  printf("  after filtering:  %.2f m\n", sqrt(after / steps));
  return 0;
}
