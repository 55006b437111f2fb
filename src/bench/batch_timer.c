/* What batches.py times beside the batches: a loop over a rival, and plain streaming of memory. */
#define _POSIX_C_SOURCE 200809L
#include <stddef.h>
#include <time.h>

typedef void contestant(const double *const *in, double *const *out);
typedef void batch(size_t n, double *const *arrays);

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double seconds_of_batch(batch *run, size_t n, double *const *arrays) {
  const double start = now();
  run(n, arrays);
  return now() - start;
}

/* The rival gets the layout that suits it: each instance's entries side by side. */
double seconds_of_loop(contestant *run, size_t n, double *const *arrays, const size_t *entries,
                       size_t inputs, size_t count) {
  double *at[count];
  const double start = now();
  for (size_t i = 0; i < n; i++) {
    for (size_t k = 0; k < count; k++) at[k] = arrays[k] + i * entries[k];
    run((const double *const *)at, at + inputs);
  }
  return now() - start;
}

/* STREAM's "scale": reads one array and writes another. */
void scale(size_t n, double *const *arrays) {
  const double *restrict from = arrays[0];
  double *restrict to = arrays[1];
#pragma omp parallel for schedule(static)
  for (size_t i = 0; i < n; i++) to[i] = 2 * from[i];
}
