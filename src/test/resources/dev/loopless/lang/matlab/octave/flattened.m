function v = flattened(x)
% One row that tells the class, the size and the contents of a value.
v = [sum(double(class(x))), ndims(x), size(x)];
if isstruct(x)
    x = [fieldnames(x); reshape(struct2cell(x), [], 1)];
end
if iscell(x)
    for k = 1:numel(x)
        v = [v, flattened(x{k})];
    end
else
    v = [v, reshape(double(x), 1, [])];
end
end
