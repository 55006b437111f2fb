function [x, turns] = newton(a, model)
arguments
    a (1,1) double
    model (1,2) double
end
x = 1;
turns = 0;
while abs(x * x - a * model(1)) > 1e-5 * a && turns < 40
    x = (x + a * model(1) / x) / 2;
    turns = turns + 1;
end
x = x + model(2);
end
