function [angles, turns] = reach(target, lengths, angles)
% Damped Newton steps that bring the tip of a planar arm to a target.
turns = 0;
while turns < 50
    heading = cumsum(angles);
    links = [cos(heading); sin(heading)] .* lengths;
    miss = target - sum(links, 2);
    if norm(miss) < 1e-6, break, end
    J = [0 -1; 1 0] * fliplr(cumsum(fliplr(links), 2));
    angles = angles + limited(J' * ((J * J' + 1e-3 * eye(2)) \ miss))';
    turns = turns + 1;
end

    function step = limited(step)
        step = min(max(step, -0.5), 0.5);
    end
end
