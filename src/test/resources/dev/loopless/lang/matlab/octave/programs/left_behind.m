function r = left_behind(a)
% Nested functions keep the variables of a call that has returned, early or not.
next = counter(a);
r = next();
for turn = 1:2
    other = counter(-a);
    if a > 0
        break
    end
    other();
end
r = [r, next(), other()];
end

function next = counter(a)
count = 1;
next = @step;
if a > 0
    return
end
count = 10;
    function now = step()
        count = count + 1;
        now = count;
    end
end
