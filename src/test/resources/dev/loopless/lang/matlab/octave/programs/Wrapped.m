classdef Wrapped
    properties
        data
    end
    methods
        function obj = Wrapped(data)
            obj.data = data;
        end
        function c = plus(a, b)
            c = Wrapped(a.data + b.data);
        end
        function c = mtimes(a, b)
            c = Wrapped(a * b.data);
        end
        function y = subsref(obj, s)
            if strcmp(s(1).type, '()')
                y = 10 * obj.data(s(1).subs{:});
            else
                y = builtin('subsref', obj, s);
            end
        end
    end
end
