grammar Brackets;

text : pair* EOF ;

pair : '(' pair* ')' | '[' pair* ']' ;

SPACE : [ \t\r\n]+ -> skip ;
