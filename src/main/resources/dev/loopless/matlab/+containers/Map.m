classdef Map < handle
    % Values by text or by number. The keys are kept in ascending order.
    properties (SetAccess = private)
        KeyType = 'char'
        ValueType = 'any'
    end
    properties (Dependent)
        Count
    end
    properties (Access = private)
        Keys = cell(1, 0)
        Values = cell(1, 0)
    end
    methods
        function map = Map(varargin)
            if nargin == 0
                return
            elseif ischar(varargin{1}) && any(strcmpi(varargin{1}, {'KeyType', 'ValueType'}))
                for i = 1:2:nargin
                    map.(validatestring(varargin{i}, {'KeyType', 'ValueType'})) = char(varargin{i + 1});
                end
                return
            end
            names = listed(varargin{1});
            items = varargin{2};
            if ~iscell(items) && isscalar(names)
                items = {items};
            end
            items = listed(items);
            assert(numel(names) == numel(items), 'The number of keys and values must be the same.');
            if ~ischar(names{1})
                map.KeyType = class(names{1});
            end
            if nargin > 2
                validatestring(varargin{3}, {'UniformValues'});
            end
            if nargin < 3 || varargin{4}
                if iscellstr(items)
                    map.ValueType = 'char';
                elseif all(cellfun(@(v) isscalar(v) && (isnumeric(v) || islogical(v)) && isa(v, class(items{1})), items))
                    map.ValueType = class(items{1});
                end
            end
            for i = 1:numel(names)
                put(map, names{i}, items{i});
            end
        end

        function n = get.Count(map)
            n = uint64(numel(map.Keys));
        end

        function n = length(map)
            n = numel(map.Keys);
        end

        function n = numel(map)
            n = numel(map.Keys);
        end

        function varargout = size(map, varargin)
            [varargout{1:max(1, nargout)}] = size(map.Keys(:), varargin{:});
        end

        function yes = isempty(map)
            yes = isempty(map.Keys);
        end

        function names = keys(map)
            names = map.Keys;
        end

        function items = values(map, names)
            if nargin == 1
                items = map.Values;
            else
                items = cellfun(@(key) lookup(map, key), names, 'UniformOutput', false);
            end
        end

        function yes = isKey(map, names)
            if iscell(names)
                yes = logical(cellfun(@(key) isKey(map, key), names));
            else
                yes = any(cellfun(@(key) same(key, names), map.Keys));
            end
        end

        function map = remove(map, names)
            names = listed(names);
            for i = 1:numel(names)
                lookup(map, names{i});
                gone = cellfun(@(key) same(key, names{i}), map.Keys);
                map.Keys(:, gone) = [];
                map.Values(:, gone) = [];
            end
        end

        function varargout = subsref(map, chain)
            if strcmp(chain(1).type, '()')
                varargout = {lookup(map, chain(1).subs{:})};
                if numel(chain) > 1
                    [varargout{1:max(1, nargout)}] = subsref(varargout{1}, chain(2:end));
                end
            else
                [varargout{1:max(1, nargout)}] = builtin('subsref', map, chain);
            end
        end

        function map = subsasgn(map, chain, value)
            assert(isscalar(chain) && strcmp(chain.type, '()'), 'Only one level of indexing is supported by a containers.Map.');
            put(map, chain.subs{:}, value);
        end
    end
    methods (Access = private)
        function value = lookup(map, key)
            for i = 1:numel(map.Keys)
                if same(map.Keys{i}, key)
                    value = map.Values{i};
                    return
                end
            end
            error('MATLAB:Containers:Map:NoKey', 'The given key is not present in the container.');
        end

        function put(map, key, value)
            key = feval(map.KeyType, key);
            if ~strcmp(map.ValueType, 'any')
                value = feval(map.ValueType, value);
            end
            lower = sum(cellfun(@(other) precedes(other, key), map.Keys));
            higher = lower + isKey(map, key) + 1:numel(map.Keys);
            map.Keys = [map.Keys(1:lower), {key}, map.Keys(higher)];
            map.Values = [map.Values(1:lower), {value}, map.Values(higher)];
        end
    end
end

function items = listed(items)
if ischar(items) || isstring(items)
    items = cellstr(items);
elseif ~iscell(items)
    items = num2cell(items);
end
end

function yes = same(key, given)
yes = ischar(key) == (ischar(given) || isstring(given)) && isequal(key, given);
end

function yes = precedes(a, b)
for i = 1:min(numel(a), numel(b))
    if a(i) ~= b(i)
        yes = a(i) < b(i);
        return
    end
end
yes = numel(a) < numel(b);
end
