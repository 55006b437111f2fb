function [pose, cube, flags, name, varargout] = mixed(pose, links, cube, mode, n, ~, varargin)
for k = 1:n
    pose.p = pose.p + links(k).m * cube(:, 1, k)';
    pose.seen(k).big = links(k).m > 1;
end
if strcmp(mode, 'twice')
    cube = 2 * cube;
end
flags = {int8(pose.p(1) * 100), [], varargin{2}{1} & true};
name = [mode '!'];
varargout{1} = varargin{1} / int32(2);
end
