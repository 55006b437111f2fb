/* LIBXSMM's entry for F * P * F' + Q, with N rows. */
#include <libxsmm.h>
#include <string.h>
static libxsmm_dmmfunction times, add_times_transposed;

__attribute__((constructor)) static void generate(void) {
  const double one = 1, zero = 0;
  const int n = N, plain = 0, transposed = LIBXSMM_GEMM_FLAG_TRANS_B;
  libxsmm_init();
  times = libxsmm_dmmdispatch(n, n, n, &n, &n, &n, &one, &zero, &plain, &plain);
  add_times_transposed = libxsmm_dmmdispatch(n, n, n, &n, &n, &n, &one, &one, &transposed, &plain);
}

void contestant(const double *const *in, double *const *out) {
  _Alignas(64) double FP[N * N];
  times(in[0], in[1], FP);
  memcpy(out[0], in[2], sizeof FP);
  add_times_transposed(FP, in[0], out[0]);
}
