% Checks the gateways of model.mx against Octave's own arithmetic. `real_type` is their float type.
tolerance = -50 * eps(real_type);
A = [1 2 3; 4 5 7];
x = [0.5; 1; 3];
[y, outer, square, row] = turn_mex(A, x, 2);
assert(class(outer), real_type);
assert(double(y), 2 * A * x, tolerance);
assert(double(outer), 2 * A * x * x', tolerance);
assert(double(square), sumsq(2 * A * x), tolerance);
assert(double(row), (A * x)', tolerance);
turn_mex(int16(A), single(x), uint8(2));
assert(ans, y);

S = [4 1 2; 1 5 3; 2 3 6];
D = diag([2 3 4]);
L = [1 0 0; 2 3 0; 4 5 6];
[P, T, large] = packed_mex(S, D, L, true);
assert(double(P), L * S * L' + D);
assert(double(T), L * D);
assert(large, true);
assert(double(pick_mex(x, 4)), 2);

cart = struct('on', true, 'mass', 2, 'gains', struct('drag', [1 2; 3 4], 'steps', 4));
[a, heavier, J] = slow_mex(cart, [0; 3]);
assert(double(a), [12; 24]);
assert(fieldnames(heavier), {'mass'; 'gains'; 'on'});
assert({double(heavier.gains.drag), heavier.gains.steps, heavier.on}, {[1 3; 2 4], 5, false});
assert(J, sparse([0 6; 3 0; 0 0]));
assert(nnz(J), 2);
fail('slow_mex(rmfield(cart, ''on''), [0; 3])', 'cart has no field on');
fail('slow_mex([cart cart], [0; 3])', 'cart must be one struct');
cart.gains.drag = 1;
fail('slow_mex(cart, [0; 3])', 'cart.gains.drag must be 2x2');

fail('turn_mex(A'', x, 2)', 'A must be 2x3, not 3x2');
fail('turn_mex(ones(2, 1, 3), x, 2)', 'A must be 2x3');
fail('turn_mex(A, x, [])', 'gain must be 1x1, not 0x0');
fail('turn_mex(A, 1i * x, 2)', 'x must hold real numbers');
fail('turn_mex(sparse(A), x, 2)', 'A must hold real numbers');
fail('turn_mex(A, x, ''a'')', 'gain must hold real numbers');
fail('turn_mex(A, x)', 'turn_mex\(A, x, gain\)');
fail('[a, b] = pick_mex(x, 1)', 'usage');
fail('pick_mex(x, 1.5)', 'k must hold whole numbers');
fail('packed_mex(S, D, L, 2)', 'lambda must be true or false');
assert(double(raise_to_mex(4, 1, [1; 2])), [3; 5]);
try
  raise_to_mex(-4, 1, [1; 2]);
catch failure
end
assert(failure.identifier, 'loopless:failed');
assert(! isempty(strfind(failure.message, 'θ must be "positive", 100%s')));
