/* The same algorithm as plain loops over dense matrices, which compute one triangle of the result. */
enum { N = 24, M = 6 };

void ins_predict24(const float *q, const float *accel, const float *accel_bias, const float *P, const float *noise,
                   float dt, float *next) {
  const float w = q[0], x = q[1], y = q[2], z = q[3];
  const float R[3][3] = {{1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)},
                         {2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)},
                         {2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)}};
  float F[N * N], G[N * M], FP[N * N];
  for (int i = 0; i < N * N; i++) F[i] = i % (N + 1) == 0;
  for (int i = 0; i < N * M; i++) G[i] = 0;
  for (int i = 0; i < 3; i++) {
    float force = 0;
    for (int j = 0; j < 3; j++) {
      force += dt * R[i][j] * (accel[j] - accel_bias[j]);
      F[i + N * (9 + j)] = F[3 + i + N * (12 + j)] = G[i + N * (3 + j)] = G[3 + i + N * j] = -dt * R[i][j];
    }
    F[3 + (i + 1) % 3 + N * ((i + 2) % 3)] = force;
    F[3 + (i + 2) % 3 + N * ((i + 1) % 3)] = -force;
    F[6 + i + N * (3 + i)] = dt;
  }
  for (int j = 0; j < N; j++)
    for (int i = 0; i < N; i++) {
      float sum = 0;
      for (int k = 0; k < N; k++) sum += F[i + N * k] * P[k + N * j];
      FP[i + N * j] = sum;
    }
  for (int j = 0; j < N; j++)
    for (int i = 0; i <= j; i++) {
      float sum = 0;
      for (int k = 0; k < N; k++) sum += FP[i + N * k] * F[j + N * k];
      for (int k = 0; k < M; k++) sum += G[i + N * k] * noise[k + M * k] * G[j + N * k];
      next[i + N * j] = next[j + N * i] = sum;
    }
}
