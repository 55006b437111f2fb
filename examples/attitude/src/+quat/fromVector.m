function q = fromVector(v)
%FROMVECTOR The unit quaternion that turns about v by norm(v) radians.
angle = norm(v);
if angle < 1e-8
    q = [1; v / 2];
else
    q = [cos(angle / 2); sin(angle / 2) / angle * v];
end
end
