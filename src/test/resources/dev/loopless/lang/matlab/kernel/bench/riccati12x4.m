function [K, P] = riccati12x4(A, B, P, q, r)
arguments
    A (12,12)
    B (12,4)
    P (12,12)
    q (12,1)
    r (4,1)
end
P = triu(P) + triu(P, 1)';
G = B' * P * A;
U = chol(diag(r) + B' * P * B);
K = U \ (U' \ G);
P = diag(q) + A' * P * A - G' * K;
P = triu(P) + triu(P, 1)';
end
