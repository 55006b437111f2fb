function energy = neohookean(X, rest_inverse, mu, lambda)
arguments
    X (3,4)
    rest_inverse (3,3)
    mu (1,1)
    lambda (1,1)
end
F = (X(:, 2:4) - X(:, 1)) * rest_inverse;
J = det(F);
energy = mu / 2 * (sum(F .* F, 'all') - 3) - mu * (J - 1) + lambda / 2 * (J - 1)^2;
end
