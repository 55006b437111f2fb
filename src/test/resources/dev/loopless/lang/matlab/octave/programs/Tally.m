classdef Tally < handle
    properties
        count = 0
    end
    methods
        function add(obj, amount)
            obj.count = obj.count + amount;
        end
    end
end
