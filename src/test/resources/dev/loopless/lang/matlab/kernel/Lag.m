classdef Lag < handle
    properties
        rate
        value = [0; 0];
    end
    methods
        function self = Lag(rate)
            self.rate = rate;
        end
        function y = step(self, u)
            self.value = self.value + self.rate * (u - self.value);
            y = self.value;
        end
    end
end
