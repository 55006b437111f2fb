grammar Brackets;

text : pair EOF ;

// Nothing can stand inside a pair yet.
pair : '(' ')' ;

SPACE : [ \t\r\n]+ -> skip ;
