grammar Keywords;

program : statement+ EOF ;

statement : 'var' NAME ('=' value)? ';' | 'print' value ';' ;

value : NAME | NUMBER | 'nil' ;

NAME : [A-Za-z_] [A-Za-z0-9_]* ;
NUMBER : [0-9]+ ;
SPACE : [ \t\r\n]+ -> skip ;
