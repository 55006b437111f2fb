function out = allocate(demand, layout, method)
% Shares a demand among thrusters, and scales it back to their limit.
if nargin < 3 || isempty(method)
    method = 'shortest';
end
switch method
    case {'shortest', 'pinv'}
        force = pinv(layout) * demand;
    case 'transpose'
        force = layout' * demand / norm(layout)^2;
    otherwise
        error('allocate:method', 'unknown method %s', method);
end
out.saturated = abs(force) > 0.2;
force(out.saturated) = 0.2 * sign(force(out.saturated));
out.speed = sign(force) .* interp1([0 0.05 0.1 0.3], [0 400 650 900], abs(force));
[~, out.order] = sort(abs(force), 'descend');
end
