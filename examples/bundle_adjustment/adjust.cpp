// Recovers cameras and points from noisy pixels, with Ceres and a cost function from loopless:
//
//   loopless compile reprojection.mx --wrap ceres
//   cc -O2 -c reprojection.c
//   c++ -O2 -std=c++17 -I. -I/usr/include/eigen3 adjust.cpp reprojection.o -lceres -lglog -o adjust
#include <ceres/problem.h>
#include <ceres/solver.h>

#include <cmath>
#include <cstdio>
#include <random>

#include "reprojection_ceres.hpp"

int main() {
  constexpr int CAMERAS = 8, POINTS = 100;
  constexpr double PIXEL_NOISE = 0.5;
  std::mt19937 random(1);
  const auto noise = [&](double size) { return std::normal_distribution<>(0, size)(random); };

  // The truth: a cloud of points, seen from an arc of cameras.
  double cameras[CAMERAS][9], points[POINTS][3];
  for (int c = 0; c < CAMERAS; c++) {
    const double camera[9] = {0.05 * c, 0.2 * c, 0, 0, 0, -10, 800, -0.1, 0.01};
    std::copy(camera, camera + 9, cameras[c]);
  }
  for (auto &point : points)
    for (double &coordinate : point) coordinate = noise(1.5);

  ceres::Problem problem;
  for (auto &camera : cameras) {
    for (auto &point : points) {
      // The residual from pixel (0, 0) is the point's image.
      Eigen::Vector2d pixel;
      const double *blocks[] = {camera, point};
      reproject_cost({0, 0}).Evaluate(blocks, pixel.data(), nullptr);
      for (double &coordinate : pixel) coordinate += noise(PIXEL_NOISE);
      problem.AddResidualBlock(new reproject_cost(pixel), nullptr, camera, point);
    }
  }

  // Forget the truth, but for two cameras that fix the frame and the scale.
  problem.SetParameterBlockConstant(cameras[0]);
  problem.SetParameterBlockConstant(cameras[1]);
  for (int c = 2; c < CAMERAS; c++)
    for (int k = 0; k < 6; k++) cameras[c][k] += noise(0.05);
  for (auto &point : points)
    for (double &coordinate : point) coordinate += noise(0.3);

  ceres::Solver::Options options;
  options.linear_solver_type = ceres::DENSE_SCHUR;
  ceres::Solver::Summary summary;
  ceres::Solve(options, &problem, &summary);
  const auto pixels = [&](double cost) { return std::sqrt(2 * cost / summary.num_residuals); };
  std::printf("error before: %.2f pixels\nerror after: %.2f pixels\n", pixels(summary.initial_cost),
              pixels(summary.final_cost));
  return summary.termination_type != ceres::CONVERGENCE;
}
