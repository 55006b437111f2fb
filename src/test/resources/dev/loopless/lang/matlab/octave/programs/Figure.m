classdef Figure
    properties
        density = 2
    end
    methods
        function obj = Figure(density)
            obj.density = density;
        end
        function disc = Disc(obj)
            disc = Disc(obj.density);
        end
        function w = weight(obj)
            w = obj.density * obj.area();
        end
    end
end
