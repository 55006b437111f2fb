function y = declared(x, count, options)
arguments (Input)
    x (:,1) double {mustBeFinite}
    count (1,1) {mustBeInteger, mustBePositive} = numel(x)
    options.Gain (1,2) = 2
    options.Phase (1,1) Phase = Phase.Idle
    options.Side (1,:) char {mustBeMember(options.Side, {'left', 'right'})} = 'left'
    options.Extra
end
arguments (Output)
    y (1,:) cell
end
y = {x; count; options.Gain; isBusy(options.Phase); options.Side; isfield(options, 'Extra'); nargin};
end
