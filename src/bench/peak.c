/* A contestant that does nothing but PEAK_FLOPS operations, in independent fused multiply-adds. */
#if defined(__AVX512F__)
#define BYTES 64
#elif defined(__AVX__)
#define BYTES 32
#else
#define BYTES 16
#endif

typedef double vector __attribute__((vector_size(BYTES), aligned(8)));
enum { CHAINS = 12, ROUNDS = 1000 };
const long PEAK_FLOPS = 2L * CHAINS * ROUNDS * (BYTES / 8);

void contestant(const double *const *in, double *const *out) {
  const vector factor = *(const vector *)in[0];
  vector sums[CHAINS];
  for (int k = 0; k < CHAINS; k++) sums[k] = factor + (double)k;
  for (int round = 0; round < ROUNDS; round++)
    for (int k = 0; k < CHAINS; k++) sums[k] = sums[k] * factor + factor;
  for (int k = 1; k < CHAINS; k++) sums[0] += sums[k];
  *(vector *)out[0] = sums[0];
}
