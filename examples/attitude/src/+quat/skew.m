function S = skew(v)
%SKEW The matrix with S * w equal to cross(v, w).
S = [0 -v(3) v(2); v(3) 0 -v(1); -v(2) v(1) 0];
end
