grammar Declarations;

block : '@declare' 'begin' declaration+ 'end' EOF ;

declaration : 'input' '(' NAME ',' NUMBER ')' ;

NAME : [A-Za-z_] [A-Za-z0-9_]* ;
NUMBER : [0-9]+ ;
SPACE : [ \t\r\n]+ -> skip ;
