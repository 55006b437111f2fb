classdef inputParser < handle
    % Matches arguments to required, optional and named inputs.
    properties
        FunctionName = ''
        CaseSensitive = false
        KeepUnmatched = false
        PartialMatching = true
        StructExpand = true
    end
    properties (SetAccess = private)
        Results = struct()
        Unmatched = struct()
        UsingDefaults = {}
    end
    properties (Dependent)
        Parameters
    end
    properties (Access = private)
        Inputs = struct()
    end
    methods
        function addRequired(parser, name, varargin)
            declare(parser, name, 'required', [], varargin);
        end

        function addOptional(parser, name, default, varargin)
            declare(parser, name, 'optional', default, varargin);
        end

        function addParameter(parser, name, default, varargin)
            declare(parser, name, 'named', default, varargin);
        end

        function addParamValue(parser, name, default, varargin)
            declare(parser, name, 'named', default, varargin);
        end

        function names = get.Parameters(parser)
            names = fieldnames(orderfields(parser.Inputs))';
        end

        function parse(parser, varargin)
            given = struct();
            rest = varargin;
            for name = fieldnames(parser.Inputs)'
                wanted = parser.Inputs.(name{1});
                if strcmp(wanted.kind, 'required')
                    assert(~isempty(rest), 'Not enough input arguments.');
                elseif strcmp(wanted.kind, 'named')
                    continue
                elseif isempty(rest) || startsPairs(parser, wanted, rest{1})
                    break
                end
                given.(name{1}) = rest{1};
                rest(1) = [];
            end
            parser.Unmatched = struct();
            while ~isempty(rest)
                if parser.StructExpand && isstruct(rest{1})
                    pairs = [fieldnames(rest{1}), struct2cell(rest{1})]';
                    rest = [pairs(:)', rest(2:end)];
                    continue
                end
                assert(numel(rest) > 1 && isText(rest{1}), 'Expected the name of a parameter and its value.');
                name = matching(parser, char(rest{1}));
                if isempty(name)
                    assert(parser.KeepUnmatched, '''%s'' is not a recognized parameter.', rest{1});
                    parser.Unmatched.(char(rest{1})) = rest{2};
                else
                    assert(isscalar(name), '''%s'' matches several parameters.', rest{1});
                    given.(name{1}) = rest{2};
                end
                rest(1:2) = [];
            end
            parser.Results = struct();
            parser.UsingDefaults = cell(1, 0);
            for name = parser.Parameters
                wanted = parser.Inputs.(name{1});
                if isfield(given, name{1})
                    assert(accepts(wanted, given.(name{1})), 'The value of ''%s'' is invalid.', name{1});
                    parser.Results.(name{1}) = given.(name{1});
                else
                    parser.Results.(name{1}) = wanted.default;
                    parser.UsingDefaults(end + 1) = name;
                end
            end
        end
    end
    methods (Access = private)
        function declare(parser, name, kind, default, checks)
            parser.Inputs.(char(name)) = struct('kind', kind, 'default', {default}, 'checks', {checks(max(1, end):end)});
        end

        % Whether a value in the place of an optional input is the first of the names and values.
        function yes = startsPairs(parser, wanted, value)
            if isText(value)
                yes = isempty(wanted.checks) || ~isempty(matching(parser, char(value), 'named'));
            else
                yes = parser.StructExpand && isstruct(value) && (isempty(wanted.checks) || ~accepts(wanted, value));
            end
        end

        % The inputs that a text names exactly, or else those that start with it.
        function names = matching(parser, text, kinds)
            if nargin < 3
                kinds = {'named', 'optional'};
            end
            names = fieldnames(parser.Inputs);
            names = names(logical(structfun(@(wanted) any(strcmp(wanted.kind, kinds)), parser.Inputs)));
            names = names(startsWith(names, text, 'IgnoreCase', ~parser.CaseSensitive));
            whole = strlength(names) == numel(text);
            if any(whole) || ~parser.PartialMatching
                names = names(whole);
            end
        end
    end
end

function yes = isText(value)
yes = ischar(value) || isStringScalar(value);
end

% A check either gives a truth, or gives nothing and fails by itself.
function yes = accepts(wanted, value)
ans = true;
if ~isempty(wanted.checks)
    wanted.checks{1}(value);
end
yes = ischar(ans) || (~isempty(ans) && all(ans(:)));
end
