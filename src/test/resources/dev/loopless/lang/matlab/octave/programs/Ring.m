classdef Ring
    % Three numbers whose indices wrap round.
    properties
        held = [0 0 0]
    end
    methods
        function ring = subsasgn(ring, chain, value)
            if strcmp(chain(1).type, '()')
                ring.held(mod(chain(1).subs{1} - 1, 3) + 1) = value;
            else
                ring = builtin('subsasgn', ring, chain, value);
            end
        end
        function value = subsref(ring, chain)
            if strcmp(chain(1).type, '()')
                value = ring.held(mod(chain(1).subs{1} - 1, 3) + 1);
            else
                value = builtin('subsref', ring, chain);
            end
        end
        function last = end(~, position, count)
            last = 4 * position + count;
        end
    end
end
