function r = early_exits(v, wanted)
[r.where, r.found] = search(v, wanted);
r.sum = 0;
for i = 1:numel(v)
    if v(i) < 0, continue, end
    for j = 1:i
        if v(j) == wanted, break, end
        r.sum = r.sum + v(j) * j;
    end
    if r.sum > 30, break, end
end
r.last = [i j];
k = 1;
while k <= numel(v) && v(k) ~= wanted
    k = k + 1;
end
r.k = k;
kept = [];
n = 0;
while n < 3 && v(n + 1) > 0
    n = n + 1;
    kept(n) = v(n);
end
r.kept = sum(kept) + 10 * numel(kept);
end

function [where, found] = search(v, wanted)
found = false;
for where = 1:numel(v)
    if v(where) == wanted
        found = true;
        return
    end
end
where = 0;
end
