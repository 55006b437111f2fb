function r = closures(x, v)
scale = @(a) @(t) a * t + x;
twice = scale(2);
x = 100;
r.applied = twice(v);
total = 0;
arrayfun(@add, v);
r.total = total;
both = @(t) deal(t, t + 1);
[r.a, r.b] = both(x);
r.factorial = down(4);
pi = pi / 2;
r.hidden = pi;
if nargin < 3 | missing > 0, r.short = 1; end
try
    r.tried = v(7);
catch
    r.tried = -1;
end
try
    error('closures:test', 'failed %d times', 2);
catch problem
    r.message = [problem.identifier ' ' problem.message];
end

    function add(t)
        if t == 2, return, end
        total = total + t;
    end
end

function y = down(n)
if n == 0, y = 1; else, y = n * down(n - 1); end
end
