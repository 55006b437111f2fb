function r = objects(x, v)
disc = Disc(x);
r.area = disc.area();
r.described = weight(disc);
disc.radius = disc.radius + 1;
r.diameter = disc.diameter;
r.constant = Disc.sides + Disc.unit().radius;
r.kinds = [isa(disc, 'Figure'), isa(disc, 'handle'), isobject(disc)];
sum = Wrapped(v) + 2 * Wrapped(v);
r.indexed = sum(2);
tally = made(x);
same = tally;
if x > 0, same.add(v(1)); end
for k = 1:abs(x), tally.add(k); end
holder.tally = tally;
holder.tally.count = holder.tally.count * 2;
r.count = same.count;
end

function tally = made(x)
tally = Tally();
if x < 0, return, end
tally.add(10);
end
