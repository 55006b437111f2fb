classdef dynamicprops < handle
    % A plain handle class, since addprop is not supported.
end
