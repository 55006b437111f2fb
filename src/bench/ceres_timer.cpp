// Times the cost function of examples/bundle_adjustment against the same formulas under Ceres's dual
// numbers, after checking that the two agree.
#include <ceres/autodiff_cost_function.h>

#include <Eigen/Geometry>
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <random>

#include "reprojection_ceres.hpp"

struct Reprojection {
  double pixel[2];

  template <class T>
  bool operator()(const T *camera, const T *point, T *residual) const {
    using Vector = Eigen::Matrix<T, 3, 1>;
    const Eigen::Map<const Vector> r(camera), shift(camera + 3), x(point);
    const T squared = r.squaredNorm();
    T a, b;
    if (squared < 1e-12) {
      a = 1.0 - squared / 6.0, b = 0.5 - squared / 24.0;
    } else {
      const T angle = sqrt(squared);
      a = sin(angle) / angle, b = (1.0 - cos(angle)) / squared;
    }
    const Vector turn = r.cross(x), p = x + a * turn + b * r.cross(turn) + shift;
    const T u = -p[0] / p[2], v = -p[1] / p[2], r2 = u * u + v * v;
    const T scale = camera[6] * (1.0 + r2 * (camera[7] + camera[8] * r2));
    residual[0] = scale * u - pixel[0];
    residual[1] = scale * v - pixel[1];
    return true;
  }
};

constexpr int SAMPLES = 200, TURNS = 2000;
static double inputs[SAMPLES][12], outputs[2][SAMPLES][26];

__attribute__((noinline)) static double nanoseconds(const ceres::CostFunction &cost, int who, bool slopes) {
  const auto start = std::chrono::steady_clock::now();
  for (int k = 0; k < SAMPLES; k++) {
    const double *blocks[] = {inputs[k], inputs[k] + 9};
    double *out = outputs[who][k], *jacobians[] = {out + 2, out + 20};
    cost.Evaluate(blocks, out, slopes ? jacobians : nullptr);
  }
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / SAMPLES;
}

int main() {
  std::mt19937 random(1);
  for (auto &input : inputs) {
    for (double &number : input) number = std::uniform_real_distribution<>(-1, 1)(random);
    input[5] -= 10;
  }
  const ceres::AutoDiffCostFunction<Reprojection, 2, 9, 3> theirs(new Reprojection{{0.1, 0.2}});
  const reproject_cost ours({0.1, 0.2});
  for (bool slopes : {true, false}) {
    double best[2] = {1e9, 1e9};
    for (int turn = 0; turn < TURNS; turn++) {
      best[0] = std::min(best[0], nanoseconds(theirs, 0, slopes));
      best[1] = std::min(best[1], nanoseconds(ours, 1, slopes));
    }
    for (int k = 0; k < SAMPLES; k++)
      for (int at = 0; at < 26; at++)
        if (!(std::abs(outputs[0][k][at] - outputs[1][k][at]) < 1e-11)) return 1;
    std::printf("| %s | %.1f | %.1f | %.2f |\n", slopes ? "with Jacobians" : "the residual alone", best[0],
                best[1], best[0] / best[1]);
  }
}
