/* A user's kernel that calls the device functions of two generated headers. .ci/run links it with nvcc. */
#include "kalman.h"
#include "particles.h"

__global__ void weigh(double *poses, const double *given, double *weights) {
  double *pose = poses + 3 * threadIdx.x;
  move_and_weigh(pose, given, given + 2, given + 4, given + 12, 0.5, pose, weights + threadIdx.x);
}

int main() {
  return move_and_weigh_batch(0, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, 0);
}
