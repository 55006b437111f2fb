classdef Copyable < handle
    % A handle class whose objects can be copied. A subclass may override copyElement.
    methods
        function copies = copy(objects)
            copies = objects;
            for k = 1:numel(objects)
                copies(k) = copyElement(objects(k));
            end
        end
    end
    methods (Access = protected)
        function twin = copyElement(object)
            twin = builtin('copy', object);
        end
    end
end
