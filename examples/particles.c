/* Finds a lost robot with the particle filter in particles.mx. docs/batches.md shows how to run it. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "particles.h"

enum { N = 50000, STEPS = 40 };

/* Entry k of particle i is at [k][i], which is the layout that a batch takes. */
static double pose[3][N], noise[2][N], weight[N], survivors[3][N];

/* A linear congruential generator, so that every C library gives the same run. */
static double between(double low, double high) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return low + (high - low) * (double)(state >> 11) * 0x1p-53;
}

/* Systematic resampling: N evenly spaced draws from the running sum of the weights. */
static void resample(void) {
  double total = 0, passed = weight[0];
  for (int i = 0; i < N; i++) total += weight[i];
  const double start = between(0, 1);
  for (int i = 0, chosen = 0; i < N; i++) {
    while (passed < (start + i) * total / N && chosen < N - 1) passed += weight[++chosen];
    for (int k = 0; k < 3; k++) survivors[k][i] = pose[k][chosen];
  }
  memcpy(pose, survivors, sizeof pose);
}

static double error_of_mean(const double truth[3]) {
  double x = 0, y = 0;
  for (int i = 0; i < N; i++) x += pose[0][i], y += pose[1][i];
  return hypot(x / N - truth[0], y / N - truth[1]);
}

int main(void) {
  const double beacons[8] = {0, 0, 50, 0, 0, 50, 50, 50}, odometry[2] = {1, 0.05}, sigma = 0.5;
  double truth[3] = {35, 8, 0.7};
  for (int i = 0; i < N; i++) {
    pose[0][i] = between(0, 50), pose[1][i] = between(0, 50), pose[2][i] = between(-3.15, 3.15);
  }
  printf("error at the start: %.0f m\n", error_of_mean(truth));

  for (int step = 0; step < STEPS; step++) {
    truth[2] += odometry[1] + between(-0.05, 0.05);
    const double distance = odometry[0] + between(-0.1, 0.1);
    truth[0] += distance * cos(truth[2]), truth[1] += distance * sin(truth[2]);
    double ranges[4];
    for (int k = 0; k < 4; k++) {
      const double echo = between(0, 1) < 0.1 ? 10 : 0;
      ranges[k] = hypot(beacons[2 * k] - truth[0], beacons[2 * k + 1] - truth[1]) + echo;
      ranges[k] += between(-1.7 * sigma, 1.7 * sigma);
    }
    for (int i = 0; i < N; i++) noise[0][i] = between(-0.15, 0.15), noise[1][i] = between(-0.08, 0.08);

    double *poses = (double *)pose; /* moved in place */
    move_and_weigh_batch(N, poses, (double *)noise, odometry, beacons, ranges, sigma, poses, weight);
    resample();
  }
  const double error = error_of_mean(truth);
  printf("error after %d steps: %.1f m\n", STEPS, error);
  return error < sigma ? 0 : 1;
}
