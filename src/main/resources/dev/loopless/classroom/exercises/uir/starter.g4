grammar UirStatements;

file : (statement NEWLINE)* EOF ;

statement : NAME '=' WORD NAME* ;

NAME : '%' [a-z]+ ;
WORD : [a-z]+ ;
NEWLINE : '\r'? '\n' ;
COMMENT : '#' ~[\r\n]* -> skip ;
SPACE : [ \t]+ -> skip ;
