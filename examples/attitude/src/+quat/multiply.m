function q = multiply(a, b)
%MULTIPLY The product of two quaternions, whose scalar parts come first.
q = [a(1) * b(1) - dot(a(2:4), b(2:4))
     a(1) * b(2:4) + b(1) * a(2:4) + cross(a(2:4), b(2:4))];
end
