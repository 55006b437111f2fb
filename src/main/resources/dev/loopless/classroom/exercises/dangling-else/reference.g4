grammar DanglingElse;

start : statement EOF ;

statement : closed | open ;

// Every if in a closed statement has its else.
closed : 'if' NAME 'then' closed 'else' closed | NAME ;

open : 'if' NAME 'then' statement | 'if' NAME 'then' closed 'else' open ;

NAME : [a-z]+ ;
SPACE : [ \t\r\n]+ -> skip ;
