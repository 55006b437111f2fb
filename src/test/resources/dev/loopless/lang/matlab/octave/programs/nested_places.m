function r = nested_places(x, v)
r.a.b(2).c{3}(2) = x;
r.list = {};
r.list{end + 1} = v;
r.list{end}(end + 1) = x;
r.list{1}(1) = [];
[r.low, r.where(2)] = min(v);
s(3).m = x;
[s.m] = deal(1, x, 3);
[s(1:2).n] = deal(v(1), v(2));
r.s = s;
c = cell(1, 2);
[c{:}] = size([v; v]);
r.c = c;
for name = {'p', 'q'}
    r.(name{1}).value = x * numel(fieldnames(r));
end
r.last = v(min(end, 7));
r.forwarded = forward(@max, v);
[~, r.forwarded(2)] = forward(@max, v);
end

function varargout = forward(f, varargin)
[varargout{1:max(nargout, 1)}] = f(varargin{:});
end
