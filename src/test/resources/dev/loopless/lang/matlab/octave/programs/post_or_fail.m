function post_or_fail(book, a)
% What the failing path has changed must not show after the return.
if a > 0
    return
end
book.total = 2;
error('refused');
end
