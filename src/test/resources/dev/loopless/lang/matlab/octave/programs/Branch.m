classdef Branch
    % All objects of this class share one Ledger.
    properties
        book = Ledger()
    end
end
