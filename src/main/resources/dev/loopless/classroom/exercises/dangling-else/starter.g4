grammar DanglingElse;

start : statement EOF ;

statement : 'if' NAME 'then' statement ('else' statement)? | NAME ;

NAME : [a-z]+ ;
SPACE : [ \t\r\n]+ -> skip ;
