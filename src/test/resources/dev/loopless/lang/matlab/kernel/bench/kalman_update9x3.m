function [x, P] = kalman_update9x3(x, P, H, r, z)
arguments
    x (9,1)
    P (9,9)
    H (3,9)
    r (3,1)
    z (3,1)
end
P = triu(P) + triu(P, 1)';
HP = H * P;
U = chol(HP * H' + diag(r));
K = (U \ (U' \ HP))';
x = x + K * (z - H * x);
P = P - K * HP;
P = triu(P) + triu(P, 1)';
end
