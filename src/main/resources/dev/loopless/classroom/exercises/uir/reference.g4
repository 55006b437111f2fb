grammar UirStatements;

file : statement? (NEWLINE statement?)* EOF ;

statement : NAME '=' WORD (NAME | literal)* attribute* ;

attribute : WORD '=' (WORD | literal | '[' literal* ']') ;

literal : NUMBER | 'true' | 'false' ;

NAME : '%' [A-Za-z0-9_]+ ;
WORD : [a-z] [a-z0-9]* ;
NUMBER : '-'? [0-9]+ ('.' [0-9]+)? ;
NEWLINE : '\r'? '\n' ;
COMMENT : '#' ~[\r\n]* -> skip ;
SPACE : [ \t]+ -> skip ;
