" vim -S groups.vim SYNTAX SAMPLES RESULT: the standard group of each character of each sample.
set encoding=utf-8
let [s:syntax, s:samples, s:result] = argv()
enew
for s:group in split('Comment String SpecialChar Number Constant Keyword Type Function Identifier Label PreProc Operator Delimiter Error')
  execute 'highlight' s:group 'term=bold'
endfor
execute 'source' fnameescape(s:syntax)

let s:all = []
for s:sample in json_decode(join(readfile(s:samples), "\n"))
  silent %delete _
  call setline(1, split(substitute(s:sample, '\n$', '', ''), "\n", 1))
  " Forgets the states of the last sample.
  syntax sync fromstart
  let s:groups = []
  for s:line in range(1, line('$'))
    let s:column = 1
    for s:code in str2list(getline(s:line))
      let s:name = synIDattr(synIDtrans(synID(s:line, s:column, 1)), 'name')
      call add(s:groups, s:name =~# '^\u' ? s:name : '')
      let s:column += len(nr2char(s:code))
    endfor
  endfor
  call add(s:all, s:groups)
endfor
call writefile([json_encode(s:all)], s:result)
quitall!
