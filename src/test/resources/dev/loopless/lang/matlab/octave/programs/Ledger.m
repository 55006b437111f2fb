classdef Ledger < handle
    % A handle whose methods return early, and whose last entry is [] until there is one.
    properties
        total = 0
        last = []
    end
    methods
        function taken = post(obj, amount)
            taken = 0;
            if amount > 3
                return
            end
            obj.total = obj.total + amount;
            taken = 1;
            if amount < 0
                return
            end
            obj.last = amount;
        end
    end
end
