function [tip, visits] = shared_chain(angles, mode)
% A chain of links that its functions share through global variables.
global links count
if ~strcmp(mode, 'unset')
  count = 0;
end
links = struct('angle', num2cell(angles), 'tip', [0; 0]);
if strcmp(mode, 'cleared')
  clear count
  count = 5;
end
place(1, [0; 0]);
while count < 4 + 10 * angles(1)
  tally();
end
tip = links(end).tip;
visits = count;
end

function place(k, base)
global links
if k <= numel(links)
  links(k).tip = base + [cos(links(k).angle); sin(links(k).angle)];
  if links(k).angle > 0
    tally();
  end
  place(k + 1, links(k).tip);
end
end

function tally()
global count
count = count + 1;
end
