classdef Disc < Figure
    properties
        radius
    end
    properties (Dependent)
        diameter
    end
    properties (Constant)
        sides = 1
    end
    methods
        function obj = Disc(radius)
            obj = obj@Figure(3);
            if isa(radius, 'Disc')
                radius = radius.radius;
            end
            obj.radius = radius;
        end
        function obj = set.radius(obj, value)
            obj.radius = abs(value);
        end
        function d = get.diameter(obj)
            d = 2 * obj.radius;
        end
        function a = area(obj)
            a = pi * obj.radius^2;
        end
        function w = weight(obj)
            w = 1 + weight@Figure(obj);
        end
    end
    methods (Static)
        function disc = unit()
            disc = Disc(1);
        end
        function n = ndims(~)
            n = 7;
        end
    end
end
