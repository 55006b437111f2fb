% Calls each function and its MEX twin alike, and compares classes, sizes and values.
1;
function same(a, b)
  assert(class(a), class(b));
  assert(size(a), size(b));
  if isstruct(a)
    assert(fieldnames(a), fieldnames(b));
    same(struct2cell(a), struct2cell(b));
  elseif iscell(a)
    cellfun(@same, a, b);
  elseif isfloat(a)
    assert(a, b, 1e-12);
  else
    assert(isequal(a, b));
  end
end
function both(name, outputs, varargin)
  [wanted{1:outputs}] = feval(name, varargin{:});
  [got{1:outputs}] = feval([name '_mex'], varargin{:});
  same(got, wanted);
end

for u = [0.5 0.25 3 0.1; 1 2 4 8]
  both('tracker', 2, u, 0.25);
  both('lag_kept', 1, u);
end
fail('tracker_mex([9; 9], -1)', 'the gain must not be negative');
both('tracker', 2, [1; 1], 0.5);
fail('tracker_mex([1 2], 1)', 'u must be a 2x1 double');
fail('tracker_mex(single([1; 2]), 1)', 'u must be a 2x1 double');

given = {struct('p', [0.3 -4]), struct('m', {0.5, 7}), reshape(1:12, 2, 3, 2) / 7, 'twice', 2, @sin, int32([7 -9]), {true}};
both('mixed', 5, given{:});
given{5} = 1;
fail('mixed_mex(given{:})', 'n must have the value that it was fixed at');
given(4:5) = {'thrice'(1:5), 2};
fail('mixed_mex(given{:})', 'mode must have the value');
