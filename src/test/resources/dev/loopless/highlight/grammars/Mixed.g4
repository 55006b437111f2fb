// Rules whose alternatives are of different kinds.
lexer grammar Mixed;

AND     : 'and' | '&&' ;
VALUE   : [0-9]+ | 'null' | '"' ~'"'* '"' ;
ATOM    : [a-z]+ | '\'' ~['\n]* '\'' ;
HASH    : '#' ([a-z0-9] | '\\' ~[\r\n])+ ;
END     : '\n'+ | ';' | '/*' .*? '*/' ;
SLASH   : '/' | '//' ~[\n]* ;
REMARK  : '%' ~[\n]* -> type(END) ;
SPACE   : ' '+ -> skip ;
