grammar Strings;

text : STRING* EOF ;

STRING : '"' [a-z]* '"' ;
SPACE : [ \t\r\n]+ -> skip ;
