/* Calls a kernel as C does, and its CasADi function as acados does: with int for every integer. */
#include <stdio.h>

#include "cost.h"

int jac_bowl(const double **arg, double **res, int *iw, double *w, int mem);
int jac_bowl_work(int *arg, int *res, int *iw, int *w);
const int *jac_bowl_sparsity_out(int i);

int main(void) {
  double x[] = {3, 4}, y[2], by_x[2];
  bowl(x, 1, y);
  int arguments, results, integers, reals;
  jac_bowl_work(&arguments, &results, &integers, &reals);
  /* The null argument is zero, and the null result is not wanted. */
  const double *arg[] = {x, NULL, NULL};
  double *res[] = {by_x, NULL};
  int status = jac_bowl(arg, res, NULL, NULL, 0);
  printf("%g %g; %d %d %d %d; %d %g %g;", y[0], y[1], arguments, results, integers, reals, status,
         by_x[0], by_x[1]);
  for (int k = 0; k < 7; k++) printf(" %d", jac_bowl_sparsity_out(0)[k]);
  return jac_bowl_sparsity_out(2) != NULL;
}
