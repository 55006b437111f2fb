// Checks model.mx against Eigen's arithmetic, and residuals.mx against Ceres's derivatives. Each is
// compiled as it stands, and with the prefix f_ in single precision and by rows.
#include <ceres/autodiff_cost_function.h>

#include <cstdio>
#include <cstring>

#include "double/model.hpp"
#include "double/residuals_ceres.hpp"
#include "float/model.hpp"
#include "float/residuals_ceres.hpp"

#define EXPECT(condition) \
  if (!(condition)) std::printf("line %d: %s\n", __LINE__, #condition)

#define CHECK_OVERLOADS(T, f)                                                  \
  {                                                                            \
    Eigen::Matrix<T, 2, 3> A;                                                  \
    A << 1, 2, 3, 4, 5, 7;                                                     \
    Eigen::Matrix<T, 3, 1> x(2, 1, 3);                                         \
    auto [y, outer, square, row] = f##turn(A, x, 2);                           \
    EXPECT(y == 2 * A * x && outer == y * x.transpose());                      \
    EXPECT(square == y.squaredNorm() && row == (A * x).transpose());           \
    Eigen::Matrix<T, 3, 3> S, L, D, P, big = Eigen::Matrix<T, 3, 3>::Zero();   \
    f##turn(A, x + x, 1, x.head<2>(), big.bottomRows<2>(), square, row);       \
    EXPECT(x.head<2>() == y && big.bottomRows<2>() == 2 * outer);              \
    S << 4, 1, 2, 1, 5, 3, 2, 3, 6;                                            \
    L << 1, 0, 0, 2, 3, 0, 4, 5, 6;                                            \
    D << 2, 0, 0, 0, 3, 0, 0, 0, 4;                                            \
    P = L * S * L.transpose() + D;                                             \
    bool large = false;                                                        \
    f##packed(S, D, L, true, S, big, large);                                   \
    EXPECT(S == P && big == L * D && large);                                   \
    EXPECT(f##raise_to(4, 1, {1, 2}, y) == 0 && y(1) == 5);                    \
    EXPECT(f##raise_to(-4, 0, {1, 2}, y) == 1 && y(1) == 5);                   \
    try {                                                                      \
      f##raise_to(-4, 0, y);                                                   \
      EXPECT(false);                                                           \
    } catch (const std::runtime_error &failure) {                              \
      EXPECT(std::strstr(failure.what(), "θ must be \"positive\", 100%s"));    \
    }                                                                          \
    auto [a, heavier, J] = f##slow(f##Cart{2, {{1, 2, 2, 4}, 4}, true}, {1, 3}); \
    EXPECT(a(1) == 28 && heavier.gains.steps == 5 && !heavier.on);             \
    EXPECT(J == (Eigen::Matrix<T, 3, 2>() << 0, 6, 3, 1, 0, 0).finished());    \
    f##with(3, &square);                                                       \
    EXPECT(square == 6 && f##with(4) == 8);                                    \
  }

struct Fit {
  template <class T>
  bool operator()(const T *A, const T *x, const T *gain, T *r) const {
    T e[2];
    for (int i = 0; i < 2; i++)
      e[i] = *gain * sin(A[i] * x[0] + A[i + 2] * x[1] + A[i + 4] * x[2]) - 3.0 * (i + 1);
    r[0] = 2.0 * e[0] + 5.0 * e[1];
    r[1] = 7.0 * e[1];
    return true;
  }
};

static void check_cost(const ceres::CostFunction &ours, double tolerance) {
  const ceres::AutoDiffCostFunction<Fit, 2, 6, 3, 1> theirs(new Fit);
  EXPECT(ours.parameter_block_sizes() == theirs.parameter_block_sizes());
  EXPECT(ours.num_residuals() == 2);
  double A[] = {0.1, 0.2, 0.3, 0.5, 0.7, 1.1}, x[] = {0.3, -0.4, 0.9}, gain = 1.5;
  const double *parameters[] = {A, x, &gain};
  // Each subset of the Jacobians, and then no array of them at all.
  for (int wanted = 0; wanted <= 8; wanted++) {
    double results[2][22] = {};
    for (int who = 0; who < 2; who++) {
      double *r = results[who];
      double *J[] = {wanted & 1 ? r + 2 : nullptr, wanted & 2 ? r + 14 : nullptr,
                     wanted & 4 ? r + 20 : nullptr};
      EXPECT((who ? ours : theirs).Evaluate(parameters, r, wanted < 8 ? J : nullptr));
    }
    for (int k = 0; k < 22; k++) EXPECT(std::abs(results[0][k] - results[1][k]) < tolerance);
  }
  gain = -1;
  double r[2], *none[3] = {};
  EXPECT(!ours.Evaluate(parameters, r, nullptr) && !ours.Evaluate(parameters, r, none));
}

int main() {
  CHECK_OVERLOADS(double, )
  CHECK_OVERLOADS(float, f_)
  Eigen::Matrix2d W;
  W << 2, 5, 0, 7;
  check_cost(fit_cost({1, 2}, 3, W), 1e-13);
  check_cost(f_fit_cost({1, 2}, 3, W.cast<float>()), 1e-5);
  double p[] = {3, 4}, r, slope[2], *block = p, *J = slope;
  EXPECT(distance_cost(1).Evaluate(&block, &r, &J) && r == 4 && std::abs(slope[1] - 0.8) < 1e-15);

  // The blocks are fields of a struct, whose other fields the constructor gives.
  using Eigen::Vector2d, Eigen::Vector4d;
  double weight = 2, rise = 5, *some[] = {p, &rise}, *all[] = {p, &weight, &rise};
  Vector2d residual, by_weight, by_rise;
  Vector4d by_origin;
  double *some_slopes[] = {by_origin.data(), by_rise.data()};
  EXPECT(on_line_cost(Line{{0, 0}, 3, 0}, 7).Evaluate(some, residual.data(), some_slopes));
  EXPECT(residual == Vector2d(9, 117) && by_origin == Vector4d(3, 0, 0, 3) && by_rise == Vector2d(0, 21));
  double *all_slopes[] = {by_origin.data(), by_weight.data(), by_rise.data()};
  EXPECT(f_whole_line_cost().Evaluate(all, residual.data(), all_slopes));
  EXPECT(residual == Vector2d(11, 13) && by_weight == Vector2d(3, 4) && by_rise == Vector2d(1, 1));
}
