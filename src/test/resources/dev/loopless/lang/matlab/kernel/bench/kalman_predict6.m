function P = kalman_predict6(F, P, Q)
arguments
    F (6,6)
    P (6,6)
    Q (6,6)
end
P = triu(P) + triu(P, 1)';
Q = triu(Q) + triu(Q, 1)';
P = F * P * F' + Q;
end
