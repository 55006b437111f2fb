function position = arm7(q)
assert(isequal(size(q), [7 1]));
offset = [0.34 0 0.4 0 0.4 0 0.126];
twist = [-1 1 1 -1 -1 1 1];
link = @(t, d, w) [cos(t) 0 w*sin(t) 0; sin(t) 0 -w*cos(t) 0; 0 w 0 d; 0 0 0 1];
tool = [0.05; 0.02; 0.1; 1];
for i = 7:-1:1
    tool = link(q(i), offset(i), twist(i)) * tool;
end
position = tool(1:3);
end
