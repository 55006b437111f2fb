autocmd BufNewFile,BufRead *.mx setlocal filetype=matexpr
autocmd BufNewFile,BufRead *.uir setlocal filetype=uir
autocmd BufNewFile,BufRead *.let setlocal filetype=let
