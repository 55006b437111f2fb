function R = toMatrix(q)
%TOMATRIX The rotation matrix of a unit quaternion.
S = quat.skew(q(2:4));
R = eye(3) + 2 * q(1) * S + 2 * S * S;
end
