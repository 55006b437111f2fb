grammar Strings;

text : STRING* EOF ;

STRING : '"' (~["\\\r\n] | '\\' ["\\n])* '"' ;
COMMENT : '/*' .*? '*/' -> skip ;
SPACE : [ \t\r\n]+ -> skip ;
