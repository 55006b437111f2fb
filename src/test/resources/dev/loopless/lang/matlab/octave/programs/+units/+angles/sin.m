function y = sin(x)
y = sind(x);
end
