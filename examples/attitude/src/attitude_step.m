function [q, bias] = attitude_step(gyro, accel, dt)
%ATTITUDE_STEP Takes one sample of a gyroscope (rad/s) and an accelerometer (m/s^2).
persistent estimator
if isempty(estimator)
    estimator = AttitudeFilter();
end
assert(dt > 0, 'the time step must be positive');
estimator.predict(gyro, dt);
estimator.correct(accel);
q = estimator.q;
bias = estimator.bias;
end
