function [centre, spread] = unscented(f, x, P, varargin)
% The mean and covariance of f, by sigma points.
options = struct('kappa', 1);
for i = 1:2:numel(varargin)
    options.(lower(varargin{i})) = varargin{i + 1};
end
n = length(x);
root = chol((n + options.kappa) * P)';
points = [x, x + root, x - root];
weights = [options.kappa, repmat(0.5, 1, 2 * n)] / (n + options.kappa);
images = [];
for point = points
    images(:, end + 1) = f(point);
end
centre = images * weights';
spread = (images - centre) * diag(weights) * (images - centre)';
end
