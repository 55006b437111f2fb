function [x, P, accepted] = track_bearing(x, P, ranges, bearings, dt)
% An extended Kalman filter of constant velocity, which gates its measurements.
F = [eye(2), dt * eye(2); zeros(2), eye(2)];
G = [dt^2 / 2 * eye(2); dt * eye(2)];
R = diag([0.5, deg2rad(10)].^2);
accepted = false(size(ranges));
for i = 1:numel(ranges)
    x = F * x;
    P = F * P * F' + 0.1 * (G * G');
    [bearing, range] = cart2pol(x(1), x(2));
    H = [x(1:2)' / range, 0, 0; [-x(2), x(1)] / range^2, 0, 0];
    miss = [ranges(i) - range; mod(bearings(i) - bearing + pi, 2 * pi) - pi];
    C = H * P * H' + R;
    if miss' / C * miss > 9
        continue
    end
    K = P * H' / C;
    x = x + K * miss;
    P = (eye(4) - K * H) * P * (eye(4) - K * H)' + K * R * K';
    accepted(i) = true;
end
end
