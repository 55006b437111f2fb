/* The same algorithm as plain loops, which compute one triangle of what is symmetric. */
#include <math.h>

enum { N = 24, M = 3 };

void joseph24(const float *x, const float *P, const float *H, const float *R, const float *z, float *x_next,
              float *P_next) {
  float Kt[M * N], L[M * M], y[M], A[N * N], AP[N * N];
  for (int j = 0; j < N; j++)
    for (int i = 0; i < M; i++) {
      float sum = 0;
      for (int k = 0; k < N; k++) sum += H[i + M * k] * P[k + N * j];
      Kt[i + M * j] = sum;
    }
  for (int j = 0; j < M; j++)
    for (int i = j; i < M; i++) {
      float sum = i == j ? R[i + M * i] : 0;
      for (int k = 0; k < N; k++) sum += Kt[i + M * k] * H[j + M * k];
      for (int k = 0; k < j; k++) sum -= L[i + M * k] * L[j + M * k];
      L[i + M * j] = i == j ? sqrtf(sum) : sum / L[j + M * j];
    }
  for (float *column = Kt; column < Kt + M * N; column += M) {
    for (int i = 0; i < M; i++) {
      for (int k = 0; k < i; k++) column[i] -= L[i + M * k] * column[k];
      column[i] /= L[i + M * i];
    }
    for (int i = M - 1; i >= 0; i--) {
      for (int k = i + 1; k < M; k++) column[i] -= L[k + M * i] * column[k];
      column[i] /= L[i + M * i];
    }
  }
  for (int i = 0; i < M; i++) {
    float sum = z[i];
    for (int k = 0; k < N; k++) sum -= H[i + M * k] * x[k];
    y[i] = sum;
  }
  for (int i = 0; i < N; i++) {
    float sum = x[i];
    for (int k = 0; k < M; k++) sum += Kt[k + M * i] * y[k];
    x_next[i] = sum;
  }
  for (int j = 0; j < N; j++)
    for (int i = 0; i < N; i++) {
      float sum = i == j;
      for (int k = 0; k < M; k++) sum -= Kt[k + M * i] * H[k + M * j];
      A[i + N * j] = sum;
    }
  for (int j = 0; j < N; j++)
    for (int i = 0; i < N; i++) {
      float sum = 0;
      for (int k = 0; k < N; k++) sum += A[i + N * k] * P[k + N * j];
      AP[i + N * j] = sum;
    }
  for (int j = 0; j < N; j++)
    for (int i = 0; i <= j; i++) {
      float sum = 0;
      for (int k = 0; k < N; k++) sum += AP[i + N * k] * A[j + N * k];
      for (int k = 0; k < M; k++) sum += Kt[k + M * i] * R[k + M * k] * Kt[k + M * j];
      P_next[i + N * j] = P_next[j + N * i] = sum;
    }
}
