/* A sensor lies still, rolled by 0.3 rad, and its gyroscope is off by 0.01 rad/s about x. */
#include <math.h>
#include <stdio.h>

#include "attitude.h"

int main(void) {
  const double gyro[3] = {0.01, 0, 0};
  const double accel[3] = {0, 9.81 * sin(0.3), 9.81 * cos(0.3)};
  double q[4], bias[3];
  attitude_step_state state;
  attitude_step_init(&state);
  for (int sample = 0; sample < 2000; sample++) {
    int status = attitude_step(gyro, accel, 0.01, &state, q, bias);
    if (status != 0) {
      fprintf(stderr, "%s\n", attitude_step_error_message(status));
      return 1;
    }
  }
  printf("roll %.9f, bias %.9f\n", 2 * atan2(q[1], q[0]), bias[0]);
  return 0;
}
