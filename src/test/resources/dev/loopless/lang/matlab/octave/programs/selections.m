function r = selections(v, k)
w = v;
w(w < 0) = w(w < 0) + 10;
r.wrapped = w;
r.positive = sum(v(v > 0));
first = find(v < 0, 1);
if isempty(first), first = 0; end
r.first = first;
r.count = length(find(v > 0));
A = [v; 2 * v];
A(:, v < 0) = 0;
r.cleared = A;
pages = cat(3, [1 2; 3 4], v(1) * eye(2), [v(2:3); v(4:5)]);
r.page = pages(:, :, k);
pages(1, :, k) = [7 8];
r.pages = pages;
links = struct('mass', {v(1), v(2), v(3)});
links(k).mass = 2 * links(k).mass;
r.masses = [links.mass];
parts = {v(1), v(1:2), v};
r.part = sum(parts{k});
names = 'xyz';
r.is_y = names(k) == 'y';
end
