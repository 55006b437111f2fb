function [R, shift, worst] = best_rotation(from, to)
% The rigid motion that brings some points nearest to others.
[U, ~, V] = svd((to - mean(to, 2)) * (from - mean(from, 2))');
R = U * diag([1, 1, sign(det(U * V'))]) * V';
shift = mean(to, 2) - R * mean(from, 2);
[~, worst] = max(sum((R * from + shift - to).^2));
end
