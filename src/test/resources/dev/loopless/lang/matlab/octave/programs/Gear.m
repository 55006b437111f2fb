classdef Gear < int32
    enumeration
        Low (1)
        High (3)
    end
end
