grammar Let;

program : expr EOF ;

expr
  : expr '+' expr
  | expr '==' expr
  | 'let' NAME '=' expr 'in' expr
  | 'if' expr 'then' expr 'else' expr
  | 'print' expr
  | '(' expr ')'
  | 'true'
  | 'false'
  | 'error'
  | NUMBER
  | NAME
  ;

NAME : [A-Za-z_] [A-Za-z0-9_]* ;
NUMBER : [0-9]+ ;
SPACE : [ \t\r\n]+ -> skip ;
