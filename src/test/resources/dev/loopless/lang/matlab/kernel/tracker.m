function [y, count] = tracker(u, gain)
%TRACKER A lag with a delay line, which refuses a negative gain.
persistent x P last order label
persistent calls
if isempty(x)
    x = u;
    P = diag([gain, 2 * gain]);
    order = [2 1];
    label = 'lag';
    calls = uint8(253);
end
calls = calls + 1;
if gain < 0
    error('tracker:gain', 'the gain must not be negative');
end
if u(1) > 1
    last = u(order(1));
end
x = x + P * (u - x);
y = x(order)' * numel(label);
if ~isempty(last)
    y = y + last;
end
count = calls;
end
