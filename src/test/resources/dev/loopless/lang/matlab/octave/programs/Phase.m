classdef Phase
    enumeration
        Idle, Low
        Stop
    end
    methods
        function yes = isBusy(phase)
            yes = phase == Phase.Low;
        end
    end
end
