function r = optional_value(x, v)
% Values whose size, class or very existence depends on a run-time condition.
gain = [];
if x > 1, gain = 2 * x; end
if isempty(gain), gain = -1; end
r.gain = gain;
if x > 0, side = 'right'; elseif x < 0, side = 'left'; else, side = 'neither one'; end
switch side
    case 'right', r.side = 1;
    case {'left', 'port'}, r.side = 2;
    otherwise, r.side = numel(side);
end
if x ~= 0, inverse = 1 / x; end
r.inverse = 0;
if x ~= 0, r.inverse = inverse; end
r.exists = exist('inverse', 'var');
part = v;
if x < 0, part = v(1:2); end
r.total = sum(part) + numel(part) + part(end);
done = 0;
if x > 1, done = true; end
r.done = done + islogical(done);
options.a = 1;
if x > 0, options.b = x; end
r.b = 0;
if isfield(options, 'b'), r.b = options.b; end
if x > 0, f = @sin; else, f = @(t) t * x; end
r.called = f(2);
end
