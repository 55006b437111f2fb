classdef AttitudeFilter < handle
    %ATTITUDEFILTER An error-state Kalman filter for an attitude and a gyroscope's bias.

    properties
        q = [1; 0; 0; 0]
        bias = zeros(3, 1)
        P = blkdiag(eye(3), 1e-2 * eye(3))
    end

    properties (Constant)
        gravity = 9.81
        gyroNoise = 1e-4
        biasDrift = 1e-8
        directionNoise = 1e-2
    end

    methods
        function predict(obj, gyro, dt)
            turn = quat.fromVector((gyro - obj.bias) * dt);
            obj.q = quat.multiply(obj.q, turn);
            F = [quat.toMatrix(turn)', -dt * eye(3); zeros(3), eye(3)];
            obj.P = F * obj.P * F' + dt * blkdiag(obj.gyroNoise * eye(3), obj.biasDrift * eye(3));
        end

        function correct(obj, accel)
            % While the body accelerates, the sensor does not show which way is up.
            if abs(norm(accel) - obj.gravity) > 1
                return
            end
            R = quat.toMatrix(obj.q);
            up = R(3, :)';
            H = [quat.skew(up), zeros(3)];
            K = obj.P * H' / (H * obj.P * H' + obj.directionNoise * eye(3));
            change = K * (accel / norm(accel) - up);
            obj.q = quat.multiply(obj.q, quat.fromVector(change(1:3)));
            obj.q = obj.q / norm(obj.q);
            obj.bias = obj.bias + change(4:6);
            obj.P = (eye(6) - K * H) * obj.P;
        end
    end
end
