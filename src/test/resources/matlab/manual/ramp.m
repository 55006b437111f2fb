function y = ramp(slope, n)
y = zeros(n, 1);
for k = 1:n
    y(k) = slope * k;
end
end
