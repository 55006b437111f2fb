grammar Powers;

start : expr EOF ;

expr
  : <assoc=right> expr '^' expr
  | '-' expr
  | expr '*' expr
  | expr ('+' | '-') expr
  | '(' expr ')'
  | NUMBER
  ;

NUMBER : [0-9]+ ;
SPACE : [ \t\r\n]+ -> skip ;
