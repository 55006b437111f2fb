function r = open_loops(n, x, v)
% Loops whose turns only run time can count.
r.factorial = 1;
for k = 1:n, r.factorial = r.factorial * k; end
r.empty_counter = isempty(k);
r.partial = 0;
for k = n:-1:1, r.partial = r.partial + v(k); v(k) = -v(k); end
r.v = v;
r.area = 0;
for t = 0:0.1:x, r.area = r.area + t; end
state = struct('position', [0; 0], 'speed', [x; 1]);
steps = 0;
converged = 0;
while ~converged
    change = state.speed / 2;
    state.position = state.position + change;
    state.speed = change;
    steps = steps + 1;
    converged = norm(change) < 1e-3;
end
r.position = state.position;
r.change = change;
r.steps = steps;
root = x + 1;
for turn = 1:1000
    next = (root + x / root) / 2;
    if abs(next - root) < 1e-12, break, end
    root = next;
end
r.root = [root turn];
r.halvings = halvings(100 * x);
block = min(n, 1) + 1;
r.block = v(3 * block - 2:3 * block);
end

function count = halvings(x)
count = 0;
while true
    if x < 1, return, end
    x = x / 2;
    count = count + 1;
end
end
