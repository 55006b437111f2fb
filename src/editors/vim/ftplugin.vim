" Installed as the file type plugin of each language.
if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

if &filetype ==# 'loopless-matlab'
  setlocal comments=:% commentstring=%\ %s
else
  setlocal comments=:# commentstring=#\ %s
endif
setlocal formatoptions-=t
let b:undo_ftplugin = 'setlocal comments< commentstring< formatoptions<'
