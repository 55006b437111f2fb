% A script, which works on the variables of its caller.
gravity = 9.8;
if a > 0
    weight = gravity * a;
end
