classdef Gauge < matlab.mixin.Copyable
  properties
    level = 0
    generation = 0
  end
  properties (NonCopyable)
    readings = 0
  end
  methods (Access = protected)
    function twin = copyElement(gauge)
      twin = copyElement@matlab.mixin.Copyable(gauge);
      twin.generation = gauge.generation + 1;
    end
  end
end
