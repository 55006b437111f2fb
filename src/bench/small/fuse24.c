/* The same algorithm as plain loops. */
enum { N = 24 };

void fuse24(const float *P, const float *h, float r, float *K, float *next) {
  float Ph[N], half[N * N], half_h[N], s = r;
  for (int i = 0; i < N; i++) {
    float sum = 0;
    for (int k = 0; k < N; k++) sum += P[k + N * i] * h[k];
    Ph[i] = sum;
    s += h[i] * sum;
  }
  for (int i = 0; i < N; i++) K[i] = Ph[i] / s;
  for (int j = 0; j < N; j++)
    for (int i = 0; i <= j; i++) half[i + N * j] = half[j + N * i] = P[i + N * j] - K[i] * Ph[j];
  for (int i = 0; i < N; i++) {
    float sum = 0;
    for (int k = 0; k < N; k++) sum += half[k + N * i] * h[k];
    half_h[i] = sum;
  }
  for (int j = 0; j < N; j++)
    for (int i = 0; i <= j; i++)
      next[i + N * j] = next[j + N * i] = half[i + N * j] - half_h[i] * K[j] + r * K[i] * K[j];
}
